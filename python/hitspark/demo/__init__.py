"""An arena that plays itself: python -m hitspark demo."""
