# Written by `flowdown standard freeze`: each frozen version with the hash of its content. Do not edit.
format: 1
versions:
  1.0.0: 6a4bb8e40b0b16c46464d3d4ccb64017de2754a158591f7e113c2311e9b995e8
