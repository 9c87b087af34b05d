// Every driver call that Baton makes. To add one, add a line: its name without "cu", the version
// of its PFN_ type in cudaTypedefs.h (which selects the signature), and whether a driver that
// lacks it is of no use (required) or only loses one feature (optional).
#pragma once

#include <cuda.h>
#include <cudaTypedefs.h>

#define BATON_DRIVER_CALLS(CALL)                                                                   \
    CALL(Init, 2000, required)                                                                     \
    CALL(DriverGetVersion, 2020, required)                                                         \
    CALL(GetErrorName, 6000, required)                                                             \
    CALL(GetErrorString, 6000, required)                                                           \
    CALL(DeviceGet, 2000, required)                                                                \
    CALL(DeviceGetCount, 2000, required)                                                           \
    CALL(DeviceGetName, 2000, required)                                                            \
    CALL(DeviceGetAttribute, 2000, required)                                                       \
    CALL(DeviceTotalMem, 3020, required)                                                           \
    CALL(DevicePrimaryCtxRetain, 7000, required)                                                   \
    CALL(DevicePrimaryCtxRelease, 11000, required)                                                 \
    CALL(CtxGetCurrent, 4000, required)                                                            \
    CALL(CtxPushCurrent, 4000, required)                                                           \
    CALL(CtxPopCurrent, 4000, required)                                                            \
    CALL(CtxSynchronize, 2000, required)                                                           \
    CALL(StreamCreate, 2000, required)                                                             \
    CALL(StreamDestroy, 4000, required)                                                            \
    CALL(StreamSynchronize, 2000, required)                                                        \
    CALL(EventCreate, 2000, required)                                                              \
    CALL(EventDestroy, 4000, required)                                                             \
    CALL(EventRecord, 2000, required)                                                              \
    CALL(EventQuery, 2000, required)                                                               \
    CALL(EventSynchronize, 2000, required)                                                         \
    CALL(EventElapsedTime, 2000, required)                                                         \
    CALL(ModuleLoadDataEx, 2010, required)                                                         \
    CALL(ModuleGetGlobal, 3020, required)                                                          \
    CALL(ModuleUnload, 2000, required)                                                             \
    CALL(ModuleGetFunction, 2000, required)                                                        \
    CALL(FuncGetAttribute, 2020, required)                                                         \
    CALL(FuncSetAttribute, 9000, required)                                                         \
    CALL(FuncSetCacheConfig, 3000, required)                                                       \
    CALL(FuncGetParamInfo, 12040, optional)                                                        \
    CALL(OccupancyMaxActiveClusters, 11070, optional)                                              \
    CALL(StreamIsCapturing, 10000, required)                                                       \
    CALL(LaunchKernelEx, 11060, optional)                                                          \
    CALL(LaunchKernel, 4000, required)                                                             \
    CALL(MemGetInfo, 3020, required)                                                               \
    CALL(MemAlloc, 3020, required)                                                                 \
    CALL(MemFree, 3020, required)                                                                  \
    CALL(MemHostAlloc, 2020, required)                                                             \
    CALL(MemFreeHost, 2000, required)                                                              \
    CALL(MemHostRegister, 6050, required)                                                          \
    CALL(MemHostUnregister, 4000, required)                                                        \
    CALL(MemcpyAsync, 4000, required)                                                              \
    CALL(Memcpy3DAsync, 3020, required)                                                            \
    CALL(MemsetD8Async, 3020, required)                                                            \
    CALL(Array3DCreate, 3020, required)                                                            \
    CALL(ArrayDestroy, 2000, required)                                                             \
    CALL(TexObjectCreate, 5000, required)                                                          \
    CALL(TexObjectDestroy, 5000, required)                                                         \
    CALL(SurfObjectCreate, 5000, required)                                                         \
    CALL(SurfObjectDestroy, 5000, required)                                                        \
    CALL(GLGetDevices, 6050, optional)                                                             \
    CALL(GraphicsGLRegisterBuffer, 3000, optional)                                                 \
    CALL(GraphicsGLRegisterImage, 3000, optional)                                                  \
    CALL(GraphicsUnregisterResource, 3000, optional)                                               \
    CALL(GraphicsResourceSetMapFlags, 6050, optional)                                              \
    CALL(GraphicsMapResources, 3000, optional)                                                     \
    CALL(GraphicsUnmapResources, 3000, optional)                                                   \
    CALL(GraphicsResourceGetMappedPointer, 3020, optional)                                         \
    CALL(GraphicsSubResourceGetMappedArray, 3000, optional)

namespace baton::cuda {

// As in cudaGLTypedefs.h, which would bring a GL header with it.
using PFN_cuGLGetDevices_v6050 = CUresult (*)(unsigned*, CUdevice*, unsigned, unsigned);
using PFN_cuGraphicsGLRegisterBuffer_v3000 = CUresult (*)(CUgraphicsResource*, unsigned, unsigned);
using PFN_cuGraphicsGLRegisterImage_v3000 = CUresult (*)(CUgraphicsResource*, unsigned, unsigned,
                                                         unsigned);

} // namespace baton::cuda
