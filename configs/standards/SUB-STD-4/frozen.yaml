# Written by `flowdown standard freeze`: each frozen version with the hash of its content. Do not edit.
format: 1
versions:
  1.0.0: 8b0c3b21a22343c37d1eb6f3b4b55f442733a2000bbdebeaba59b2e18f03f7f8
