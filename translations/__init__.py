"""The PO files. Each language's course_lib.po is installed in `course_lib.translations`."""
