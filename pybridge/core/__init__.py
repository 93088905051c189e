"""What every method is built on: results, jobs, tables, text, pictures and the report. It knows no method."""
