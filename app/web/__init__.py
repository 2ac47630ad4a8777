"""Pages, forms and the HTML stream."""
