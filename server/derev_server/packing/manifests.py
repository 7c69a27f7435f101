"""One source manifest, changed for the standalone build and for each browser's store."""

import json
from typing import Any

_LOOPBACK = "http://127.0.0.1/*"
_STANDALONE_POLICY = {"script-src": ["'self'", "'wasm-unsafe-eval'"], "connect-src": ["'self'"]}
#: Higher than the plain build's, since the runtime is tested in recent browsers only.
_STANDALONE_CHROME, _STANDALONE_FIREFOX = "137", "153.0"


def standalone_manifest(source: bytes) -> bytes:
    """It may run WebAssembly, and reaches a server only if the shopper allows that later."""
    manifest = json.loads(source)
    manifest["host_permissions"].remove(_LOOPBACK)
    if not manifest["host_permissions"]:
        del manifest["host_permissions"]
    manifest["optional_host_permissions"] = [_LOOPBACK]
    manifest["permissions"].append("offscreen")
    policies = manifest["content_security_policy"]
    policies["extension_pages"] = _widened(policies["extension_pages"])
    manifest["minimum_chrome_version"] = _STANDALONE_CHROME
    gecko = manifest["browser_specific_settings"]["gecko"]
    gecko["strict_min_version"] = _STANDALONE_FIREFOX
    sent_to_server = gecko["data_collection_permissions"]["required"]
    gecko["data_collection_permissions"] = {"required": ["none"], "optional": sent_to_server}
    return _written(manifest)


def browser_manifest(both: bytes, browser: str) -> bytes:
    """Without the keys that only the other browser knows."""
    manifest = json.loads(both)
    del manifest["background"]["preferred_environment"]
    if browser == "chrome":
        del manifest["background"]["scripts"], manifest["browser_specific_settings"]
    else:
        del manifest["background"]["service_worker"], manifest["minimum_chrome_version"]
        manifest["permissions"] = [name for name in manifest["permissions"] if name != "offscreen"]
    return _written(manifest)


def _widened(policy: str) -> str:
    rules = {name: sources for name, *sources in map(str.split, policy.split(";"))}
    for name, sources in _STANDALONE_POLICY.items():
        rules[name] = list(dict.fromkeys(sources + rules.get(name, [])))
    return "; ".join(" ".join([name, *sources]) for name, sources in rules.items())


def _written(manifest: dict[str, Any]) -> bytes:
    return json.dumps(manifest, indent=2).encode() + b"\n"
