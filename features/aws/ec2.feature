@aws
Feature: EC2 instances and launch templates

  @id:aws-ec2-imdsv2 @high @identity
  @control:aws-fsbp/EC2.8 @control:cis-aws-5.0/5.7
  Scenario: Instances require IMDSv2
    Add metadata_options with http_tokens = "required", so that a forged request cannot fetch the role's
    credentials. Left out, it depends on the image and the account.

    Given I have any of these defined:
      | aws_instance              |
      | aws_spot_instance_request |
      | aws_launch_template       |
      | aws_launch_configuration  |
    When its metadata_options.http_endpoint is not disabled
    # An instance that leaves it to a template in the plan is judged there.
    And at least one of these holds:
      | it must contain metadata_options.http_tokens             |
      | it must not contain aws_launch_template(launch_template) |
      | it must not contain "$.launch_template[*]"               |
    Then its metadata_options.http_tokens must be required

  @id:aws-ec2-root-volume-encrypted @high @encryption
  @control:aws-fsbp/EC2.3
  Scenario Outline: Root volumes are encrypted
    Set encrypted = true in root_block_device; in a launch template, map /dev/xvda or /dev/sda1. A plan
    cannot show whether the image or the region encrypts it anyway.

    Given I have <type> defined
    # An instance that leaves it to a template in the plan is judged there.
    When at least one of these holds:
      | it must contain <setting>                                |
      | it must not contain aws_launch_template(launch_template) |
      | it must not contain "$.launch_template[*]"               |
    Then its <setting> must be true

    Examples:
      | type                      | setting                                                                               |
      | aws_instance              | root_block_device.encrypted                                                           |
      | aws_spot_instance_request | root_block_device.encrypted                                                           |
      | aws_launch_configuration  | root_block_device.encrypted                                                           |
      | aws_launch_template       | "$.block_device_mappings[?(@.device_name =~ '^/dev/(xvda\|sda1)$')].ebs[*].encrypted" |

  @id:aws-ec2-block-devices-encrypted @high @encryption
  @control:aws-fsbp/EC2.3
  Scenario Outline: The volumes that an instance or template declares are encrypted
    Set encrypted = true in each block. A plan cannot show whether the region encrypts new volumes by
    default.

    Given I have <type> defined
    When it contains <volume>
    Then its encrypted must be true

    Examples:
      | type                      | volume                    |
      | aws_instance              | ebs_block_device          |
      | aws_spot_instance_request | ebs_block_device          |
      | aws_launch_configuration  | ebs_block_device          |
      | aws_launch_template       | block_device_mappings.ebs |

  @id:aws-ec2-no-public-ip @medium @exposure
  Scenario Outline: Instances do not ask for a public address
    Remove associate_public_ip_address = true. Put a load balancer in front, and use Session Manager for
    shell access.

    Given I have <type> defined
    # Left out, it follows the subnet, which has a rule of its own.
    Then at least one of these holds:
      | it must not contain <setting>  |
      | its <setting> must not be true |

    @control:aws-fsbp/EC2.9
    Examples:
      | type                      | setting                     |
      | aws_instance              | associate_public_ip_address |
      | aws_spot_instance_request | associate_public_ip_address |

    @control:aws-fsbp/AutoScaling.5
    Examples:
      | type                     | setting                     |
      | aws_launch_configuration | associate_public_ip_address |

    @control:aws-fsbp/EC2.25
    Examples:
      | type                | setting                                        |
      | aws_launch_template | network_interfaces.associate_public_ip_address |

  @id:aws-ec2-no-keys-in-user-data @high @secret
  Scenario Outline: User data holds no keys or passwords
    Rotate the key, and fetch it at boot through the instance's role. Whoever can describe the instance
    can read its user data.

    Given I have <type> defined
    # Plain user_data is only a hash in the plan of a launch configuration, and on aws 5 of an instance.
    Then its <script> must not hold key material

    Examples:
      | type                      | script           |
      | aws_instance              | user_data        |
      | aws_instance              | user_data_base64 |
      | aws_spot_instance_request | user_data        |
      | aws_spot_instance_request | user_data_base64 |
      | aws_launch_configuration  | user_data_base64 |
      | aws_launch_template       | user_data        |
