"""The Prospects page's parts."""
