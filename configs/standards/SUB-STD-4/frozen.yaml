# Written by `flowdown standard freeze`: each frozen version with the hash of its content. Do not edit.
format: 1
versions:
  1.0.0: 6270e5d266c193a329f0455509706f48cf226ae24e369f4d0acaf51214f42496
