@aws
Feature: S3

  @id:aws-s3-object-not-public @high @exposure
  Scenario: Objects are not public
    Remove the ACL; "authenticated-read" means any AWS account. Share single objects with presigned URLs.

    Given I have any of these defined:
      | aws_s3_object        |
      | aws_s3_bucket_object |
      | aws_s3_object_copy   |
    Then its acl must not be one of public-read,public-read-write,authenticated-read
    And its grant.uri must not match the ".*/global/(All|Authenticated)Users$" regex

  @id:aws-s3-not-public @critical @exposure
  @control:aws-fsbp/S3.2 @control:aws-fsbp/S3.3
  Scenario: Buckets are not public, by policy or by ACL
    Remove the public ACL, and name the policy's principals or restrict "*" with a condition such as
    aws:PrincipalOrgID. Serve public content through CloudFront.

    Given I have any of these defined:
      | aws_s3_bucket                                   |
      | aws_s3_bucket_acl                               |
      | aws_s3_bucket_policy                            |
      | aws_s3_access_point                             |
      | aws_s3control_access_point_policy               |
      | aws_s3control_object_lambda_access_point_policy |
    Then it must not allow public access

  @id:aws-s3-public-access-block @high @exposure
  @control:cis-aws-5.0/2.1.4
  Scenario: Public access blocks have all four settings on
    Set all four to true. One that is left out is switched off, although a new bucket starts with all of
    them on.

    Given I have any of these defined:
      | aws_s3_bucket_public_access_block  |
      | aws_s3_account_public_access_block |
    Then its block_public_acls must be true
    And its ignore_public_acls must be true
    And its block_public_policy must be true
    And its restrict_public_buckets must be true

  @id:aws-s3-acls-disabled @low @identity
  @control:aws-fsbp/S3.12
  Scenario: Buckets keep ACLs switched off
    Set object_ownership = "BucketOwnerEnforced", as on a new bucket, and grant access with policies.

    Given I have aws_s3_bucket_ownership_controls defined
    Then its rule.object_ownership must be BucketOwnerEnforced

  @id:aws-s3-tls-only @low @tls
  @control:aws-fsbp/S3.5 @control:cis-aws-5.0/2.1.1
  Scenario: Buckets refuse requests without TLS
    Add a statement to the bucket policy that denies "s3:*" to everyone when aws:SecureTransport is false.

    Given I have aws_s3_bucket defined
    Then it must contain policy
    And it must contain "$.Statement[?(@.Effect == 'Deny' && @.Condition.*['aws:SecureTransport'] == 'false')]"
    And its Action must be one of "s3:*","*"
    And its Principal must be "*"
    And it must not contain Principal.Service
    And it must not contain Condition.Null.aws:SecureTransport
    And it must not contain Condition.StringNotEquals.aws:SecureTransport
    And it must contain Resource
    And any of its values must end with "*"

  @id:aws-s3-versioning @medium @backup
  @control:aws-fsbp/S3.14
  Scenario: Buckets keep earlier versions of their objects
    Add an aws_s3_bucket_versioning resource with the status "Enabled".

    Given I have aws_s3_bucket defined
    Then its versioning.enabled must be true

  @id:aws-s3-access-logging @low @logging
  @control:aws-fsbp/S3.9
  Scenario: Buckets log access
    Add an aws_s3_bucket_logging resource. Waive this rule for the bucket that receives the logs.

    Given I have aws_s3_bucket defined
    Then it must contain logging

  @id:aws-s3-no-force-destroy @medium @deletion-protection
  Scenario: Buckets are not emptied when they are destroyed
    Remove force_destroy = true, so that destroying a bucket stops while it still holds objects.

    Given I have aws_s3_bucket defined
    Then its force_destroy must not be true

  @id:aws-s3-access-point-public-access-block @critical @exposure
  @control:aws-fsbp/S3.19
  Scenario: Access points block public access
    Remove public_access_block_configuration, or set all four of its settings to true. The access point
    has to be replaced.

    Given I have aws_s3_access_point defined
    Then its public_access_block_configuration must not be false
