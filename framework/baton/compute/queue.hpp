#pragma once

#include <baton/compute/argument.hpp>
#include <baton/launch/work.hpp>

#include <ranges>

namespace baton {

/// Runs kernels and copies in order. On CUDA it is a stream, and calls return before the work is
/// done. For one thread at a time.
class Queue {
public:
    /// Its work is ordered with CUDA's default stream, so with plain `<<<>>>` launches.
    explicit Queue(const Device& device);
    /// Works in a stream of the caller's, which must outlive it. A non-blocking one, such as a
    /// plain `cuda::Stream`, runs independently of stream 0.
    Queue(const Device& device, const cuda::Stream& stream);

    /// Calls an element kernel once for each index. Buffers, images and mappings become the spans
    /// and surfaces that it declares; an argument that does not fit is a compile error.
    template <class At, class... Parameters>
    void launch(const Kernel<void(At, Parameters...)>& kernel, const Work& work,
                detail::Argument<Parameters>... arguments) {
        constexpr int rank = std::is_same_v<At, Index> ? 1 : std::is_same_v<At, Index2> ? 2 : 3;
        detail::ElementLaunch<void(At, Parameters...)> packed{
            items_of(work.extent, rank, kernel.code),
            detail::Pack<Parameters...>{detail::unwrap<Parameters>(device_, arguments)...}};
        void* address = &packed;
        run(kernel.code, Items{packed.extent, rank}, work.options, &address);
    }

    /// Launches a `__global__` function with a thread for each index, or as `work`'s options say.
    /// Throws `unsupported` on the CPU.
    template <class... Parameters>
    void launch(const CudaKernel<void(Parameters...)>& kernel, const Work& work,
                detail::Argument<Parameters>... arguments) {
        const int rank = work.extent.depth > 1 ? 3 : work.extent.height > 1 ? 2 : 1;
        const Items items{items_of(work.extent, rank, kernel.code), rank};
        [&](Parameters... values) {
            void* addresses[]{&values..., nullptr};
            run(kernel.code, items, work.options, addresses);
        }(detail::unwrap<Parameters>(device_, arguments)...);
    }

    /// Launches a kernel from a `cuda::Module`, of either kind. A missing, extra or wrong argument
    /// throws `bad_argument`, naming its position.
    template <std::same_as<cuda::Function> Loaded, class... Values>
    void launch(const Loaded& kernel, const Work& work, Values&&... values) {
        detail::KernelArguments arguments{kernel.signature(), sizeof...(values)};
        (detail::add_argument(arguments, device_, values), ...);
        const auto stage = time(kernel.name());
        implementation().launch_loaded(kernel, work, arguments);
    }

    /// Copies all of one buffer, mapping, image or host range (a vector, say) to another of the
    /// same element type and count, but not image to image. A `uchar4` counts as an `Rgba8`, a
    /// `float4` as a `Vec4`, and so on. With a host range it waits until the copy is done.
    template <class From, class To> void copy(const From& from, To&& to) {
        transfer(view_of(from), view_of(to));
    }

    /// The elements of a buffer, mapping or image, once earlier work is done.
    template <class From> auto download(const From& from) {
        std::vector<std::remove_const_t<typename From::Element>> values(from.extent().count());
        copy(from, values);
        return values;
    }

    /// Sets every byte of a buffer or mapping to 0.
    template <class To> void zero(To&& to) {
        const auto memory = to.lend();
        detail::check_device(device_, memory.device, memory.label);
        implementation().zero(memory.data, memory.extent.count() * sizeof *memory.data,
                              memory.label);
    }

    /// Waits for all its work.
    void finish() { implementation().finish(); }
    /// The point after all that has been queued so far.
    std::unique_ptr<Marker> mark() { return implementation().mark(); }

    /// Times each launch under its kernel's name; null stops that. Call `timer()->collect()` once
    /// a frame.
    void time_into(const std::shared_ptr<Timeline>& timeline);
    /// Null unless timing.
    StageTimer* timer() const { return timer_.get(); }
    /// Times any work of your own in this queue as a stage.
    StageTimer::Scope time(std::string_view label) { return {timer_.get(), label}; }
    /// The latest launch of each kernel; none on the CPU.
    std::vector<LaunchRecord> launches() const { return implementation().launches(); }

    /// Another handle to the same underlying queue, without the timer.
    Queue share() const;

    const Device& device() const { return device_; }
    /// The CUDA stream, for features that only CUDA has and for your own launches. Throws
    /// `unsupported` on the CPU.
    const cuda::Stream& cuda() const;
    detail::QueueBackend& implementation() const;

private:
    Queue(const Device& device, std::shared_ptr<detail::QueueBackend> backend)
        : device_(device), backend_(std::move(backend)) {}

    template <class Owner> static auto view_of(Owner& owner) {
        if constexpr (requires { owner.lend(); }) {
            return owner.lend();
        } else {
            using T = std::remove_reference_t<std::ranges::range_reference_t<Owner>>;
            return detail::Linear<T>{std::ranges::data(owner), std::ranges::size(owner), nullptr,
                                     "host memory"};
        }
    }

    template <template <class> class From, template <class> class To, class A, class B>
    void transfer(const From<A>& from, const To<B>& to) {
        static_assert(detail::SameElement<A, B>, "a copy needs one element type");
        static_assert(!std::is_const_v<B>, "the target of this copy is read-only");
        static_assert(!(
                          requires { from.storage; } && requires { to.storage; }),
                      "copy between images with a kernel, or through a buffer");
        const Index count = checked_count(operand_of(from), operand_of(to));
        if (count == 0) return;
        if constexpr (requires { from.storage; })
            implementation().copy(*from.storage, to.data, from.label);
        else if constexpr (requires { to.storage; })
            implementation().copy(from.data, *to.storage, to.label);
        else
            implementation().copy(from.data, to.data, count * sizeof(B), to.label);
        if (!from.device || !to.device) finish();
    }

    struct CopyOperand {
        Index count;
        const Device* device;
        std::string_view label;
    };
    template <class T> static CopyOperand operand_of(const detail::Linear<T>& memory) {
        return {memory.extent.count(), memory.device, memory.label};
    }
    template <class T> static CopyOperand operand_of(const detail::Pixels<T>& image) {
        return {image.storage->shape().extent.count(), image.device, image.label};
    }
    Index checked_count(const CopyOperand& from, const CopyOperand& to) const;

    static Extent items_of(const Extent& extent, int rank, const detail::KernelCode& code);
    void run(const detail::KernelCode& code, const Items& items,
             const std::optional<LaunchOptions>& options, void** arguments);

    Device device_;
    std::shared_ptr<detail::QueueBackend> backend_;
    std::shared_ptr<StageTimer> timer_;
};

} // namespace baton
