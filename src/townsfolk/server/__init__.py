"""The web page that shows a world, and the routes behind it."""
