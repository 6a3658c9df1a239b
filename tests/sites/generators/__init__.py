"""One module for each generator. Its RECIPES has a recipe for each choice of settings."""
