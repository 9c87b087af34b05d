// Every driver call that Baton makes. To add one, add a line: its name without "cu", the version
// of its PFN_ type in cudaTypedefs.h (which selects the signature), and whether a driver that
// lacks it is of no use (required) or only loses one feature (optional).
#pragma once

#include <cuda.h>
#include <cudaTypedefs.h>

#if CUDA_VERSION < 12040 // An older toolkit lacks the type, though the driver may have the call.
using PFN_cuFuncGetParamInfo_v12040 = CUresult (*)(CUfunction, size_t, size_t*, size_t*);
#endif

#define BATON_DRIVER_CALLS(CALL)                                                                   \
    CALL(Init, 2000, required)                                                                     \
    CALL(DriverGetVersion, 2020, required)                                                         \
    CALL(GetErrorName, 6000, required)                                                             \
    CALL(GetErrorString, 6000, required)                                                           \
    CALL(DeviceGet, 2000, required)                                                                \
    CALL(DeviceGetCount, 2000, required)                                                           \
    CALL(DeviceGetName, 2000, required)                                                            \
    CALL(DeviceGetAttribute, 2000, required)                                                       \
    CALL(DeviceGetUuid, 11040, optional)                                                           \
    CALL(DeviceTotalMem, 3020, required)                                                           \
    CALL(DevicePrimaryCtxRetain, 7000, required)                                                   \
    CALL(DevicePrimaryCtxRelease, 11000, required)                                                 \
    CALL(DevicePrimaryCtxSetFlags, 11000, required)                                                \
    CALL(CtxCreate, 3020, required)                                                                \
    CALL(CtxDestroy, 4000, required)                                                               \
    CALL(CtxGetDevice, 2000, required)                                                             \
    CALL(CtxGetFlags, 7000, required)                                                              \
    CALL(CtxGetLimit, 3010, required)                                                              \
    CALL(CtxSetLimit, 3010, required)                                                              \
    CALL(CtxGetCacheConfig, 3020, required)                                                        \
    CALL(CtxSetCacheConfig, 3020, required)                                                        \
    CALL(CtxGetStreamPriorityRange, 5050, required)                                                \
    CALL(CtxGetCurrent, 4000, required)                                                            \
    CALL(CtxPushCurrent, 4000, required)                                                           \
    CALL(CtxPopCurrent, 4000, required)                                                            \
    CALL(CtxSynchronize, 2000, required)                                                           \
    CALL(StreamCreateWithPriority, 5050, required)                                                 \
    CALL(StreamDestroy, 4000, required)                                                            \
    CALL(StreamSynchronize, 2000, required)                                                        \
    CALL(StreamQuery, 2000, required)                                                              \
    CALL(StreamGetCtx, 9020, required)                                                             \
    CALL(StreamGetPriority, 5050, required)                                                        \
    CALL(StreamWaitEvent, 3020, required)                                                          \
    CALL(StreamBeginCapture, 10010, required)                                                      \
    CALL(ThreadExchangeStreamCaptureMode, 10010, optional)                                         \
    CALL(StreamEndCapture, 10000, required)                                                        \
    CALL(StreamGetCaptureInfo, 11030, required)                                                    \
    CALL(LaunchHostFunc, 10000, required)                                                          \
    CALL(UserObjectCreate, 11030, required)                                                        \
    CALL(UserObjectRelease, 11030, required)                                                       \
    CALL(GraphRetainUserObject, 11030, required)                                                   \
    CALL(GraphDestroy, 10000, required)                                                            \
    CALL(GraphGetNodes, 10000, required)                                                           \
    CALL(GraphNodeGetType, 10000, required)                                                        \
    CALL(GraphInstantiateWithFlags, 11040, required)                                               \
    CALL(GraphExecUpdate, 12000, required)                                                         \
    CALL(GraphExecDestroy, 10000, required)                                                        \
    CALL(GraphLaunch, 10000, required)                                                             \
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
    CALL(LaunchKernelEx, 11060, optional)                                                          \
    CALL(LaunchKernel, 4000, required)                                                             \
    CALL(MemGetInfo, 3020, required)                                                               \
    CALL(MemAlloc, 3020, required)                                                                 \
    CALL(MemAllocPitch, 3020, required)                                                            \
    CALL(MemFree, 3020, required)                                                                  \
    CALL(MemHostAlloc, 2020, required)                                                             \
    CALL(MemFreeHost, 2000, required)                                                              \
    CALL(MemHostRegister, 6050, required)                                                          \
    CALL(MemHostUnregister, 4000, required)                                                        \
    CALL(MemHostGetDevicePointer, 3020, required)                                                  \
    CALL(PointerGetAttributes, 7000, required)                                                     \
    CALL(MemPoolCreate, 11020, required)                                                           \
    CALL(MemPoolDestroy, 11020, required)                                                          \
    CALL(MemPoolGetAttribute, 11020, required)                                                     \
    CALL(MemPoolSetAttribute, 11020, required)                                                     \
    CALL(MemPoolTrimTo, 11020, required)                                                           \
    CALL(MemAllocAsync, 11020, required)                                                           \
    CALL(MemAllocFromPoolAsync, 11020, required)                                                   \
    CALL(MemFreeAsync, 11020, required)                                                            \
    CALL(MemGetAllocationGranularity, 10020, optional)                                             \
    CALL(MemCreate, 10020, optional)                                                               \
    CALL(MemRelease, 10020, optional)                                                              \
    CALL(MemAddressReserve, 10020, optional)                                                       \
    CALL(MemAddressFree, 10020, optional)                                                          \
    CALL(MemMap, 10020, optional)                                                                  \
    CALL(MemUnmap, 10020, optional)                                                                \
    CALL(MemSetAccess, 10020, optional)                                                            \
    CALL(MemExportToShareableHandle, 10020, optional)                                              \
    CALL(IpcGetMemHandle, 4010, required)                                                          \
    CALL(IpcOpenMemHandle, 11000, required)                                                        \
    CALL(IpcCloseMemHandle, 4010, required)                                                        \
    CALL(IpcGetEventHandle, 4010, required)                                                        \
    CALL(IpcOpenEventHandle, 4010, required)                                                       \
    CALL(MemcpyAsync, 4000, required)                                                              \
    CALL(Memcpy3DAsync, 3020, required)                                                            \
    CALL(MemsetD8Async, 3020, required)                                                            \
    CALL(MemsetD16Async, 3020, required)                                                           \
    CALL(MemsetD32Async, 3020, required)                                                           \
    CALL(MemsetD2D8Async, 3020, required)                                                          \
    CALL(MemsetD2D16Async, 3020, required)                                                         \
    CALL(MemsetD2D32Async, 3020, required)                                                         \
    CALL(Array3DCreate, 3020, required)                                                            \
    CALL(ArrayDestroy, 2000, required)                                                             \
    CALL(Array3DGetDescriptor, 3020, required)                                                     \
    CALL(MipmappedArrayCreate, 5000, required)                                                     \
    CALL(MipmappedArrayGetLevel, 5000, required)                                                   \
    CALL(MipmappedArrayDestroy, 5000, required)                                                    \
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
