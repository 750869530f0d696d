# Written by `flowdown standard freeze`: each frozen version with the hash of its content. Do not edit.
format: 1
versions:
  1.0.0: 416e4f4a557ed8f6c44fc7e53b2398ad82825c75eef55195aed943ada197d1e7
