#include <baton/interop/bands.hpp>

#include <baton/compute/backend_cuda.hpp>
#include <baton/cuda/stream.hpp>

namespace baton::detail {

void copy_rows(QueueBackend& queue, ImageStorage& image, gl::Rows rows, std::byte* host,
               Toward toward, std::string_view label) {
    CUDA_MEMCPY3D job{};
    job.WidthInBytes = job.srcPitch = job.dstPitch =
        image.shape().extent.width * image.shape().format.bytes();
    job.Height = job.srcHeight = job.dstHeight = rows.count;
    job.Depth = 1;
    const bool to_host = toward == Toward::host;
    job.srcMemoryType = to_host ? CU_MEMORYTYPE_ARRAY : CU_MEMORYTYPE_HOST;
    job.dstMemoryType = to_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_ARRAY;
    (to_host ? job.srcArray : job.dstArray) = static_cast<CudaImage&>(image).array();
    (to_host ? job.srcY : job.dstY) = rows.first;
    (to_host ? job.srcHeight : job.dstHeight) = image.shape().extent.height;
    if (to_host)
        job.dstHost = host;
    else
        job.srcHost = host;
    const cuda::Stream& stream = *queue.stream();
    stream.context().enter()->Memcpy3DAsync(&job, stream.handle()).check("copy", label);
}

} // namespace baton::detail
