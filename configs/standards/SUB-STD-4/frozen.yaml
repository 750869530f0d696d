# Written by `flowdown standard freeze`: each frozen version with the hash of its content. Do not edit.
format: 1
versions:
  1.0.0: e10403940059afbe7fcb3d98805764d3c57b338135661d6f0628aef0cb4538c4
