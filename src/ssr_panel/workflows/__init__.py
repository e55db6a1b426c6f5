"""The Python API, which joins the stages."""
