"""Development tools that make and check the spoken clips. They are not part of the wheel.

With hangtime and `requirements.txt` installed, run them from the `controller` folder:

    python -m clip_tools.render [NAME ...]
    python -m clip_tools.check [NAME ...]
"""
