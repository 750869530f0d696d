# Written by `flowdown standard freeze`: each frozen version with the hash of its content. Do not edit.
format: 1
versions:
  1.0.0: f08b708c194ab0d93b8605054281890e7007d9b8705f90a36f43e87baca9a45f
