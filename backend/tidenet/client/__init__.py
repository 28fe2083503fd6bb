"""A server's analyses from Python. Slow libraries are imported only where they are used."""

from tidenet.client.client import Client
from tidenet.client.runs import RemoteRun
from tidenet.client.uploads import Upload
from tidenet.errors import Refusal
from tidenet.local.options import File

__all__ = ["Client", "File", "Refusal", "RemoteRun", "Upload"]
