def pending(tasks):
    """The titles of the tasks that are not done."""
    return [task.title for task in tasks if not task.done]


def progress(tasks):
    return f"{sum(task.done for task in tasks)} of {len(tasks)}"
