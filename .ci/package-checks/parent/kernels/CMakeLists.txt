# From another folder than the target's.
baton_add_kernels(products ${example}/products.cuh ${example}/products.cu)
