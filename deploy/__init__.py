"""What puts Colocube on a Pi: the installer, and the maker of the release file."""
