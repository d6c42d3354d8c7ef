"""A throwaway certificate for 127.0.0.1."""

import shutil
import subprocess

from tests.support.missing import skip_or_fail


def program(name):
    """Where a system program is. Without it a test skips, or under CI fails."""
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or skip_or_fail(f"{name} is missing")


def self_signed(folder):
    """One file with the key and the certificate."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    options = "-x509 -nodes -days 2 -newkey rsa:2048 -subj /CN=test"
    name = "-addext", "subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), "req", *options.split(), *name]
    subprocess.run([*command, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    certificate.write_text(key.read_text() + certificate.read_text())
    return certificate
