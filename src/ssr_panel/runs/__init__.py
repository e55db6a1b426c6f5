"""The API for studies: run, estimate, validate, calibrate and export."""
