"""Map layers as web maps, report figures, 3D scenes and GIS files."""
