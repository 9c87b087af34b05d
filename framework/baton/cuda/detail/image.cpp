#include <baton/cuda/detail/image.hpp>

#include <baton/cuda/program.hpp>

#include <elf.h>

namespace baton::detail {
namespace {

constexpr std::string_view fatbin_magic = "\x50\xed\x55\xba";
constexpr Index fatbin_header_bytes = 16;

std::string_view part_of(std::string_view image, Index start, Index bytes = ~Index{0}) {
    return image.substr(std::min(start, image.size()), bytes);
}

/// Bytes past the end read as 0.
template <class T> T read_at(std::string_view image, Index offset) {
    T value{};
    part_of(image, offset).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
}

/// `records` is a kernel's section ".nv.info.NAME". Each has a format, an attribute and 16 bits,
/// which in format 4 count the bytes that follow.
KernelSignature read_parameters(std::string name, std::string_view records) {
    constexpr Uint8 has_payload = 4, parameter = 0x17, large_parameter = 0x45;
    std::map<Uint16, Index> sizes; // By position.
    for (Index at = 0; at < records.size();) {
        const auto attribute = read_at<Uint8>(records, at + 1);
        if (attribute == parameter || attribute == large_parameter) {
            const auto bits = read_at<Uint32>(records, at + 12);
            sizes[read_at<Uint16>(records, at + 8)] =
                attribute == parameter ? bits >> 18 : bits & 0xffff;
        }
        at +=
            4 + (read_at<Uint8>(records, at) == has_payload ? read_at<Uint16>(records, at + 2) : 0);
    }
    KernelSignature signature{.name = std::move(name)};
    for (const auto& [position, bytes] : sizes) signature.add(bytes);
    return signature;
}

void read_cubin(std::string_view cubin, std::map<std::string, KernelSignature>& kernels) {
    const auto head = read_at<Elf64_Ehdr>(cubin, 0);
    const auto section = [&](Index number) {
        return read_at<Elf64_Shdr>(cubin, head.e_shoff + number * head.e_shentsize);
    };
    constexpr std::string_view prefix = ".nv.info.";
    for (Index i = 0; i < head.e_shnum; ++i) {
        const Elf64_Shdr info = section(i);
        const std::string_view title =
            part_of(cubin, section(head.e_shstrndx).sh_offset + info.sh_name);
        if (!title.starts_with(prefix)) continue;
        const std::string name{title.substr(prefix.size(), title.find('\0') - prefix.size())};
        kernels[name] = read_parameters(name, part_of(cubin, info.sh_offset, info.sh_size));
    }
}

} // namespace

bool is_complete_image(std::string_view image) {
    const auto holds = [&](Index start, Index bytes) {
        return start <= image.size() && bytes <= image.size() - start;
    };
    if (image.starts_with(ELFMAG)) {
        const auto head = read_at<Elf64_Ehdr>(image, 0);
        return holds(0, sizeof head) &&
               holds(head.e_shoff, Index{head.e_shnum} * head.e_shentsize) &&
               holds(head.e_phoff, Index{head.e_phnum} * head.e_phentsize);
    }
    if (image.starts_with(fatbin_magic))
        return holds(0, fatbin_header_bytes) &&
               holds(read_at<Uint16>(image, 6), read_at<Uint64>(image, 8));
    return !image.empty();
}

std::map<std::string, KernelSignature> parameter_sizes(const void* image) {
    const auto* const start = static_cast<const char*>(image);
    const std::string_view text{start}; // A binary has a NUL within its header.
    std::map<std::string, KernelSignature> kernels;
    if (text.starts_with(ELFMAG)) {
        // The sections' contents come before their table.
        const auto head = read_at<Elf64_Ehdr>({start, sizeof(Elf64_Ehdr)}, 0);
        read_cubin({start, head.e_shoff + Index{head.e_shnum} * head.e_shentsize}, kernels);
    } else if (text.starts_with(fatbin_magic)) {
        // Each entry starts with its kind, and the sizes of its header and its payload.
        std::string_view rest{start + fatbin_header_bytes,
                              read_at<Uint64>({start, fatbin_header_bytes}, 8)};
        while (const Index header = read_at<Uint32>(rest, 4)) {
            const std::string_view payload = part_of(rest, header, read_at<Uint64>(rest, 8));
            if (payload.starts_with(ELFMAG)) read_cubin(payload, kernels);
            rest = part_of(rest, header + payload.size());
        }
    } else {
        for (const cuda::KernelInfo& kernel : cuda::internal::read_entries(std::string{text})) {
            KernelSignature& sizes = kernels[kernel.symbol] = {.name = kernel.symbol};
            for (const KernelParameter& parameter : kernel.signature.parameters)
                sizes.add(parameter.bytes);
        }
    }
    return kernels;
}

} // namespace baton::detail
