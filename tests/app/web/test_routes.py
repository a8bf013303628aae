import pytest


@pytest.mark.parametrize(("path", "kind"), [("/", "html"), ("/static/main.js", "javascript")])
def test_the_files_come_under_a_strict_policy_and_are_revalidated(client, path, kind):
    response = client.get(path)
    assert response.headers["content-type"].startswith(f"text/{kind}")
    policy = response.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy
    assert response.headers["cache-control"] == "no-cache"
    assert client.get(path, headers={"If-None-Match": response.headers["etag"]}).status_code == 304


@pytest.mark.parametrize("path", ["missing.js", "views", "%2e%2e/routes.py", "%00", "x" * 300])
def test_nothing_else_is_served(client, path):
    assert client.get(f"/static/{path}").status_code == 404
