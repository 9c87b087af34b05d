#include <baton/cuda/program.hpp>

#include <baton/core/text.hpp>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <sstream>
#include <utility>

namespace baton::cuda::internal {
namespace {

struct Declaration {
    std::string symbol;
    Index bytes;
};

/// Reads a PTX variable or parameter, such as ".param .align 8 .b8 name[48],".
std::optional<Declaration> read_declaration(const std::string& line) {
    std::istringstream words{line.substr(0, line.find_first_of("=,;"))};
    Index bytes = 0;
    std::string last;
    for (std::string word; words >> word; last = word)
        if (word.size() > 2 && word[0] == '.' && std::string_view{"usbf"}.find(word[1]) < 4)
            if (const auto bits = parse_number<Index>(word.substr(2))) bytes = *bits / 8;
    if (bytes == 0) return std::nullopt;
    const auto bracket = last.find('[');
    if (bracket != std::string::npos) bytes *= std::strtoull(&last[bracket + 1], nullptr, 10);
    return Declaration{last.substr(0, bracket), bytes};
}

/// Strips the namespace that NVRTC generates for static names.
std::string source_name(std::string name) {
    if (name.starts_with("_INTERNAL_")) name.erase(0, name.find("::") + 2);
    return name;
}

/// NVRTC emits variables for the constants in library headers. They are not the user's globals.
bool is_from_a_library(std::string_view name) {
    constexpr std::string_view starts[]{"$",      "__",    "baton::",  "baton_types<",
                                        "cuda::", "nv::",  "nvcuda::", "cooperative_groups::",
                                        "std::",  "cub::", "thrust::"};
    return std::ranges::any_of(starts, [&](auto start) { return name.starts_with(start); });
}

void set_types(KernelInfo& kernel, const std::vector<std::string>& types) {
    auto& parameters = kernel.signature.parameters;
    if (types.size() != parameters.size()) return;
    for (Index i = 0; i < types.size(); ++i) parameters[i].type = types[i];
}

/// `types` are an index and then `Slot<type, bytes, offset>`, as kernel/define.hpp lists them.
void set_slots(KernelInfo& kernel, const std::vector<std::string>& types) {
    if (types.empty()) return;
    std::vector<KernelParameter> parameters;
    for (Index i = 1; i < types.size(); ++i) {
        const auto slot = detail::split_last_list(types[i], "<>").items;
        KernelParameter& parameter = parameters.emplace_back();
        if (slot.size() != 3 || !(std::istringstream{slot[1]} >> parameter.bytes) ||
            !(std::istringstream{slot[2]} >> parameter.offset))
            return; // The name matches, but Baton's macros did not define this variable.
        parameter.type = slot[0];
    }
    kernel.signature.parameters = std::move(parameters);
    kernel.signature.element_rank = types[0] == type_name<Index2>()   ? 2
                                    : types[0] == type_name<Index3>() ? 3
                                                                      : 1;
}

/// Baton's macros put a variable beside each kernel, whose name holds its namespace and types.
/// False if this is no such variable.
bool read_signature_variable(std::map<std::string, KernelInfo*>& kernels, const std::string& name) {
    const auto element = name.find("_baton_element<");
    const auto end = std::min(element, name.find("_baton_types<"));
    if (end == std::string::npos) return false;
    const std::string full = name.substr(0, end);
    const auto found = kernels.find(full.substr(full.rfind(':') + 1));
    if (found == kernels.end()) return true;
    found->second->signature.name = full;
    (end == element ? set_slots : set_types)(*found->second,
                                             detail::split_last_list(name, "()").items);
    return true;
}

/// Reads a line of PTX, less the linkage that it may start with.
bool read_ptx_line(std::istream& lines, std::string& line) {
    if (!std::getline(lines, line)) return false;
    for (const std::string_view linkage : {".visible ", ".weak "})
        if (line.starts_with(linkage)) line.erase(0, linkage.size());
    return true;
}

KernelInfo read_entry(std::string line, std::istream& rest) {
    const auto start = line.find(".entry ") + 7;
    KernelInfo kernel{.symbol = line.substr(start, line.find('(') - start)};
    for (std::string more; line.find(')') == std::string::npos && std::getline(rest, more);)
        line += more;
    std::istringstream list{line.substr(0, line.find(')')).substr(line.find('(') + 1)};
    for (std::string item; std::getline(list, item, ',');)
        if (const auto parameter = read_declaration(item)) kernel.signature.add(parameter->bytes);

    std::string name = detail::split_last_list(detail::demangle(kernel.symbol), "()").head;
    if (name.starts_with("void ")) name.erase(0, 5);
    kernel.signature.name = source_name(name);
    read_types(kernel, kernel.symbol);
    return kernel;
}

void read_ptxas_statistics(std::map<std::string, KernelInfo*>& kernels, std::string& log) {
    std::istringstream lines{std::exchange(log, {})};
    KernelInfo* kernel = nullptr;
    for (std::string line; std::getline(lines, line);) {
        // It is not about the source, and NVRTC 12.9 has no option to turn it off.
        if (line.starts_with("nvrtc: warning: Architectures prior to")) continue;
        if (!line.starts_with("ptxas info") && !line.starts_with("ptxas  ")) {
            log += line + '\n';
        } else if (line.find("Compiling entry function") != std::string::npos) {
            const auto start = line.find('\'') + 1;
            kernel = kernels[line.substr(start, line.find('\'', start) - start)];
        } else if (const auto used = line.find("Used "); kernel && used != std::string::npos) {
            std::istringstream{line.substr(used + 5)} >> kernel->registers;
            if (const auto end = line.find(" bytes smem"); end != std::string::npos)
                std::istringstream{line.substr(line.rfind(' ', end - 1) + 1)} >>
                    kernel->shared_bytes;
        }
    }
    log = std::string{trim(log)};
}

} // namespace

void read_types(KernelInfo& kernel, const std::string& symbol) {
    set_types(kernel, detail::split_last_list(detail::demangle(symbol), "()").items);
}

std::vector<KernelInfo> read_entries(const std::string& ptx) {
    std::vector<KernelInfo> kernels;
    std::istringstream lines{ptx};
    for (std::string line; read_ptx_line(lines, line);)
        if (line.starts_with(".entry ")) kernels.push_back(read_entry(line, lines));
    return kernels;
}

void read_contents(Program& program) {
    program.kernels = read_entries(program.ptx);
    std::vector<GlobalInfo> variables;
    std::istringstream lines{program.ptx};
    for (std::string line; read_ptx_line(lines, line);) {
        if (line.starts_with(".global ") || line.starts_with(".const ")) {
            if (const auto found = read_declaration(line))
                variables.push_back({source_name(detail::demangle(found->symbol)), found->symbol,
                                     found->bytes, line.starts_with(".const ")});
        }
    }

    std::map<std::string, KernelInfo*> kernels;
    for (KernelInfo& kernel : program.kernels) kernels[kernel.symbol] = &kernel;
    for (GlobalInfo& variable : variables)
        if (!read_signature_variable(kernels, variable.name) && !is_from_a_library(variable.name))
            program.globals.push_back(std::move(variable));
    read_ptxas_statistics(kernels, program.log);
}

} // namespace baton::cuda::internal
