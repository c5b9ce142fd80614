"""SVG art and interface text."""
