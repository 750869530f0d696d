# Written by `flowdown standard freeze`: each frozen version with the hash of its content. Do not edit.
format: 1
versions:
  1.0.0: 702a4577709c6d628565730c03eaa0d72712f57ee0fa93ee54c17938abe8a7da
