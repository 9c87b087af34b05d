#include <baton/cuda/detail/imitation.hpp>

#include <baton/launch/limits.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

namespace baton::detail {
namespace {

struct Card {
    std::string_view key, name;
    Capability capability;
    int multiprocessors;
    Index gibibytes;
};

constexpr auto cards = std::to_array<Card>({
    {"gtx1650", "GeForce GTX 1650", {7, 5}, 14, 4},
    {"rtx2060", "GeForce RTX 2060", {7, 5}, 30, 6},
    {"rtx3050", "GeForce RTX 3050 Laptop GPU", {8, 6}, 16, 4},
});

/// Process-wide, as driver calls have no user pointer.
struct Imitation {
    Card card;
    DeviceLimits limits;
    std::map<std::string, void*, std::less<>> real_calls;
    std::mutex mutex;
    std::map<CUdeviceptr, Index> allocations;

    /// A GiB is set aside for what is not counted: the desktop, GL, CUDA itself and images.
    Index free_bytes() {
        const std::scoped_lock lock{mutex};
        Index left = (card.gibibytes - 1) << 30;
        for (const auto& [start, bytes] : allocations) left -= std::min(bytes, left);
        return left;
    }
};

Imitation& imitation() {
    static auto& state = *new Imitation; // Memory may be freed after statics are destroyed.
    return state;
}

template <class... Arguments> CUresult call_real(const char* name, Arguments... arguments) {
    return reinterpret_cast<CUresult (*)(Arguments...)>(imitation().real_calls.at(name))(
        arguments...);
}

CUresult imitate_attribute(int* value, CUdevice_attribute which, CUdevice device) {
    const auto give = [&](auto number) { return *value = int(number), CUDA_SUCCESS; };
    const DeviceLimits& limits = imitation().limits;
    switch (which) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: return give(limits.capability.major);
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: return give(limits.capability.minor);
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: return give(imitation().card.multiprocessors);
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR: return give(limits.threads_per_sm);
    case CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR: return give(limits.blocks_per_sm);
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR:
        return give(limits.shared_per_sm);
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
        return give(limits.shared_per_block);
    case CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK:
        return give(limits.shared_reserved_per_block);
    default: return call_real("cuDeviceGetAttribute", value, which, device);
    }
}

CUresult imitate_name(char* text, int size, CUdevice /*device*/) {
    *fmt::format_to_n(text, Index(size - 1), "{} (imitated)", imitation().card.name).out = '\0';
    return CUDA_SUCCESS;
}

CUresult imitate_total_memory(size_t* bytes, CUdevice /*device*/) {
    *bytes = imitation().card.gibibytes << 30;
    return CUDA_SUCCESS;
}

CUresult imitate_free_memory(size_t* free, size_t* total) {
    *free = imitation().free_bytes();
    return imitate_total_memory(total, 0);
}

CUresult imitate_allocation(CUdeviceptr* start, size_t bytes) {
    if (bytes > imitation().free_bytes()) return CUDA_ERROR_OUT_OF_MEMORY;
    const CUresult result = call_real("cuMemAlloc", start, bytes);
    const std::scoped_lock lock{imitation().mutex};
    if (result == CUDA_SUCCESS) imitation().allocations[*start] = bytes;
    return result;
}

CUresult imitate_free(CUdeviceptr start) {
    std::unique_lock lock{imitation().mutex};
    imitation().allocations.erase(start);
    lock.unlock();
    return call_real("cuMemFree", start);
}

} // namespace

FindCall imitating(std::string_view card, FindCall real) {
    const auto* const found = std::ranges::find(cards, card, &Card::key);
    if (found == cards.end())
        throw Error{Errc::bad_usage, "imitate", card,
                    "BATON_IMITATE takes gtx1650, rtx2060 or rtx3050"};
    imitation().card = *found;
    imitation().limits = limits_of(found->capability);
    const std::map<std::string_view, void*> stand_ins{
        {"cuDeviceGetAttribute", reinterpret_cast<void*>(imitate_attribute)},
        {"cuDeviceGetName", reinterpret_cast<void*>(imitate_name)},
        {"cuDeviceTotalMem", reinterpret_cast<void*>(imitate_total_memory)},
        {"cuMemGetInfo", reinterpret_cast<void*>(imitate_free_memory)},
        {"cuMemAlloc", reinterpret_cast<void*>(imitate_allocation)},
        {"cuMemFree", reinterpret_cast<void*>(imitate_free)}};
    return [stand_ins, real = std::move(real)](const char* name, int version) {
        void* const function = real(name, version);
        const auto stand_in = stand_ins.find(name);
        if (!function || stand_in == stand_ins.end()) return function;
        imitation().real_calls[name] = function;
        return stand_in->second;
    };
}

} // namespace baton::detail
