"""Writes a site, builds it with the real generator, and holds groom to the HTML.

`recipe` describes a generator, `writing` makes a seeded site from that, `built` reads the HTML as a
browser would, and `trial` compares it with what groom says and does.
"""
