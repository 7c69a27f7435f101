"""The zips that the browsers' stores take."""

import io
import zipfile

from derev_server.packing.manifests import browser_manifest


def store_zips(files: dict[str, bytes]) -> dict[str, bytes]:
    """One for each browser. They differ only in the manifest, so the rest is compressed once."""
    shared = _added(b"", {name: file for name, file in files.items() if name != "manifest.json"})
    return {
        f"derev-{browser}.zip": _added(
            shared, {"manifest.json": browser_manifest(files["manifest.json"], browser)}
        )
        for browser in ("chrome", "firefox")
    }


def _added(archive: bytes, files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO(archive)
    with zipfile.ZipFile(packed, "a") as members:
        for name, content in files.items():
            # A bare ZipInfo has a fixed date, so the same source gives the same bytes.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            members.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
