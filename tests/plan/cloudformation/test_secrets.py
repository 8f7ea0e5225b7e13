import pytest

from tests.plan.cloudformation.templates import one, template, write
from tests.support import feature, run


def report(steps, data, **options):
    result = run(feature(steps), data, **options)
    findings = result.scenarios[0].findings
    assert findings
    return repr([(each.address, each.path, each.message) for each in findings] + result.plans[0].notices)


@pytest.mark.parametrize(
    ("expression", "hidden"),
    [
        ("!Ref Pin", "zq7"),
        ("!Sub 'user:${Pin}'", "zq7"),
        ("[{Deep: !Join ['', [a, !Ref Pin]]}]", "zq7"),
        ("!Base64 {Ref: Pin}", "enE3"),
        ("!Select [1, !Split [z, !Ref Pin]]", "q7"),
        ("!Split [z, !Ref Pin]", "q7"),
        ('!Sub \'{"code": "${Pin}", "${Pin}": 1}\'', "zq7"),
        ("{Fn::ToJsonString: {code: !Ref Pin}}", "zq7"),
        ("!If [Maybe, zq7, !Ref Pin]", "zq7"),
        ("!GetAtt [Key, !Ref Pin]", "zq7"),
        ("{Fn::ForEach::P: [P, [!Ref Pin], {'${P}': 1}]}", "zq7"),
        ("{Password: zq7}", "zq7"),
        ("{HeaderName: X-Api-Key, HeaderValue: zq7}", "zq7"),
        ("{OptionName: DBPassword, Value: zq7}", "zq7"),
        ("{Name: !Sub '/${AWS::StackName}/db/password', Value: zq7}", "zq7"),
        ("!If [Maybe, {Password: zq7}, {Password: zq8}]", "zq7"),
        ("{Password: !If [Maybe, zq7, zq8]}", "zq7"),
        ("!Sub 'https://shop:zq7-horse@db.${AWS::Region}.example'", "zq7"),
        ("!Sub '${Pin}-${AWS::Region}'", "zq7"),
        ("!Base64 {Fn::Sub: '${Pin}-${AWS::Region}'}", "enE3"),
    ],
)
def test_what_is_made_from_a_short_secret_is_not_shown(expression, hidden):
    steps = "Given I have AWS::Test::Thing defined / Then its V must be other"
    assert hidden not in report(steps, one(f"{{V: {expression}}}"))


def test_a_secret_that_an_attribute_repeats():
    data = template("""
        Site: {Type: AWS::S3::Bucket, Properties: {BucketName: !Ref Pin}}
        It: {Type: A::B::C, Properties: {V: [!Ref Site, !GetAtt Site.Arn]}}
    """)
    assert "zq7" not in report("Given I have A::B::C defined / Then its V must be other", data)


@pytest.mark.parametrize("tag", ["{Key: Code, Value: !Ref Pin}", "{Key: !Ref Pin, Value: a}"])
def test_a_secret_in_a_tag(tag):
    steps = "Given I have AWS::S3::Bucket defined / Then its tags must be other"
    assert "zq7" not in report(steps, one(f"{{Tags: [{tag}]}}", "AWS::S3::Bucket"))


@pytest.mark.parametrize(
    "steps",
    [
        "Given I have any variable defined / Then its default must be other",
        "Given I have Pin variable configured / Then its value must be other",
        "Given I have any output defined / Then its value must be other",
        "Given I have A::B::C defined / Then its updatepolicy metadata must be other",
        "Given I have AWS::EC2::SecurityGroup defined / Then its SecurityGroupIngress must be other",
    ],
)
def test_a_secret_outside_the_properties(steps):
    data = template("""
        It: {Type: A::B::C, UpdatePolicy: {Code: !Ref Pin}}
        Group: {Type: AWS::EC2::SecurityGroup}
        Rule: {Type: AWS::EC2::SecurityGroupIngress, Properties: {GroupId: !Ref Group, Description: !Ref Pin}}
    """)
    assert "zq7" not in report(steps, data + b"Outputs: {Code: {Value: !Ref Pin}}\n")


def test_a_copy_of_a_long_supplied_secret_is_masked_and_checks_see_the_real_value():
    data = one("{V: 'is correct-horse', W: !Ref Pin}")
    steps = (
        "Given I have AWS::Test::Thing defined / Then its W must start with correct / And its V must be other"
    )
    text = report(steps, data, parameters={"Pin": "correct-horse"})
    assert "horse" not in text
    assert "'W'" not in text


def test_secrets_cross_nested_stacks_both_ways(tmp_path):
    child = """
        Parameters: {Plain: {Type: String}, Hidden: {Type: String, NoEcho: "True"}}
        Resources:
          It: {Type: A::B::C, Properties: {V: [!Ref Plain, !Ref Hidden]}}
        Outputs: {Back: {Value: !Ref Hidden}}
    """
    parent = template("""
        Child:
          Type: AWS::CloudFormation::Stack
          Properties: {TemplateURL: child.yaml, Parameters: {Plain: !Ref Pin, Hidden: zq8}}
        It: {Type: A::B::C, Properties: {V: !GetAtt Child.Outputs.Back}}
    """)
    path = write(tmp_path, {"parent.yaml": parent.decode(), "child.yaml": child})
    text = report("Given I have any resource defined / Then its value must be other", path)
    assert "zq7" not in text
    assert "zq8" not in text


def test_an_output_named_like_a_credential_is_masked():
    written = b"Resources: {A: {Type: AWS::SQS::Queue}}\nOutputs: {DbPassword: {Value: zq7}}"
    assert "zq7" not in report("Given I have any output defined / Then its value must be a", written)
