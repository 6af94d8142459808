# The example has mistakes on purpose.
ignore: [example]
