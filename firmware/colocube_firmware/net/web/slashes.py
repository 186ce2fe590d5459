"""People type addresses with a slash at the end."""

from aiohttp import web

strip = web.normalize_path_middleware(append_slash=False, remove_slash=True, merge_slashes=False)
