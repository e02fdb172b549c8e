"""Parts of the Shallow 3D page."""
