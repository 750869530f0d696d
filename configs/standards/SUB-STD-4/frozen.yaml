# Written by `flowdown standard freeze`: each frozen version with the hash of its content. Do not edit.
format: 1
versions:
  1.0.0: 942184000767680bde8246836a4603fa2beb9f59654db74c5e99aae9d0539d18
