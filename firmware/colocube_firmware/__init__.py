"""The service that runs the prop."""

from colocube_firmware import moved

moved.install()
