import subprocess
import sys
import time
from subprocess import PIPE

from app.auth import local_maker
from app.auth.local_maker import passing_maker_key
from tests.pooling import bearer
from tests.services import wait_until
from tests.serving import KEY

_LEASE = 0.6
_COMMAND = f"""
import sys
from app.auth import local_maker
local_maker.LEASE_SECONDS = 2
with local_maker.passing_maker_key(sys.argv[1], {KEY!r}, "cutline follow") as key:
    print(key, flush=True)
    input()
"""


def makes_pools(api, key):
    return api.client.post(f"{api.path}/pool-options", json={}, headers=bearer(key)).is_success


def test_the_key_lasts_as_long_as_its_command(api, monkeypatch):
    monkeypatch.setattr(local_maker, "LEASE_SECONDS", _LEASE)
    with passing_maker_key(str(api.client.base_url), KEY, "cutline follow") as key:
        time.sleep(_LEASE)
        wait_until(lambda: makes_pools(api, key), 5)
    assert not makes_pools(api, key)


def test_the_key_of_a_command_that_is_killed_ends_by_itself(api):
    arguments = [sys.executable, "-c", _COMMAND, str(api.client.base_url)]
    with subprocess.Popen(arguments, stdin=PIPE, stdout=PIPE, text=True) as command:
        key = command.stdout.readline().strip()
        assert makes_pools(api, key)
        command.kill()
    wait_until(lambda: not makes_pools(api, key), 10)


def test_renewing_does_not_undo_a_revocation(api):
    made = api.client.post("/v1/keys", json={"name": "Pat", "role": "pools", "seconds": 60}).json()
    api.client.delete(path := f"/v1/keys/{made['id']}").raise_for_status()
    api.client.patch(path, json={"seconds": 60}).raise_for_status()
    assert not makes_pools(api, made["key"])
