# Written by `flowdown standard freeze`: each frozen version with the hash of its content. Do not edit.
format: 1
versions:
  1.0.0: 8a92acdc39ba86d6d67ae1d35164c124aff4fe5ef8ebb0825a04ae01c422bbc1
