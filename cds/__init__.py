"""The Django project: pages, API, commands and Celery tasks."""
