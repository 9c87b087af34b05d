#include <baton/core/system.hpp>

#include <baton/core/error.hpp>

#include <dlfcn.h>
#include <fcntl.h>
#include <pwd.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <mutex>

namespace baton {
namespace {

constexpr std::array guarded_signals{SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};

// Process-wide, as signals are.
std::atomic<double> first_signal_us{0};
std::mutex guard_mutex;
int guard_count = 0;
std::array<struct sigaction, guarded_signals.size()> previous_actions;

void handle_signal(int number) {
    if (number == SIGPIPE || number == SIGXFSZ) return;
    // `timeout` and the like signal both the process and its group: that is one request.
    constexpr double same_request_us = 200e3;
    double first = 0;
    if (first_signal_us.compare_exchange_strong(first, now_us())) return;
    if (now_us() - first < same_request_us) return;
    std::signal(number, SIG_DFL);
    std::raise(number);
}

/// The number that follows the word `name` in a /proc or /sys file.
std::optional<std::size_t> read_system_value(const char* path, std::string_view name) {
    std::ifstream file{path};
    for (std::string word; file >> word;)
        if (std::size_t number = 0; word == name && file >> number) return number;
    return std::nullopt;
}

} // namespace

std::optional<std::string> environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? std::optional<std::string>{value} : std::nullopt;
}

bool environment_flag(const char* name) {
    const std::string value = environment(name).value_or("");
    return !value.empty() && value != "0";
}

void set_environment(const char* name, const char* value) {
    ::setenv(name, value, 1);
}

std::size_t available_host_memory() {
    const std::optional<std::size_t> free_kib = read_system_value("/proc/meminfo", "MemAvailable:");
    std::size_t bytes = free_kib ? *free_kib * 1024 : std::numeric_limits<std::size_t>::max();
    const auto apply_limit = [&](std::size_t limit, std::size_t used) {
        bytes = std::min(bytes, limit - std::min(limit, used));
    };
    if (std::size_t limit = 0; std::ifstream{"/sys/fs/cgroup/memory.max"} >> limit)
        apply_limit(limit, read_system_value("/sys/fs/cgroup/memory.stat", "anon").value_or(0));
    for (const auto& [resource, used] : {std::pair{RLIMIT_AS, "VmSize:"}, {RLIMIT_DATA, "VmData:"}})
        if (rlimit limit{}; ::getrlimit(resource, &limit) == 0)
            apply_limit(limit.rlim_cur,
                        read_system_value("/proc/self/status", used).value_or(0) * 1024);
    return bytes;
}

bool detail::fits_in_host_memory(std::size_t bytes) {
    constexpr std::size_t worth_checking = 64 << 20;
    return bytes < worth_checking || bytes <= available_host_memory();
}

bool detail::host_can_read(const void* address) {
    // write() reads the byte for us, and returns an error where a direct read would crash.
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) return true; // No way to tell.
    const bool readable = ::write(ends[1], address, 1) == 1;
    for (const int end : ends) ::close(end);
    return readable;
}

int detail::process_id() {
    return ::getpid();
}

void detail::skip_exit_handlers() {
    ::on_exit(
        [](int status, void* /*unused*/) {
            std::fflush(nullptr);
            std::_Exit(status);
        },
        nullptr);
}

std::string detail::host_name() {
    std::array<char, 256> name{};
    ::gethostname(name.data(), name.size() - 1);
    return name.data();
}

std::string detail::user_name() {
    if (const auto name = environment("USER")) return *name;
    const passwd* const account = ::getpwuid(::getuid());
    return account ? account->pw_name : "";
}

bool errors_go_to_terminal() {
    return ::isatty(STDERR_FILENO) != 0;
}

double now_us() {
    const auto since_start = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::micro>(since_start).count();
}

SharedLibrary::SharedLibrary(const std::string& name)
    : handle_(::dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (!handle_) throw Error{Errc::unavailable, "open library", name, ::dlerror()};
}

void* SharedLibrary::address_of(const char* name) const {
    return ::dlsym(handle_, name);
}

InterruptGuard::InterruptGuard() {
    const std::scoped_lock lock{guard_mutex};
    if (guard_count++ > 0) return;
    struct sigaction action{};
    action.sa_handler = handle_signal;
    action.sa_flags = SA_RESTART;
    for (std::size_t i = 0; i < guarded_signals.size(); ++i) {
        ::sigaction(guarded_signals[i], &action, &previous_actions[i]);
        // A write past the size limit then fails, in the programs that we start too.
        if (guarded_signals[i] == SIGXFSZ) std::signal(SIGXFSZ, SIG_IGN);
        // A run under nohup must outlast its terminal.
        if (guarded_signals[i] == SIGHUP && previous_actions[i].sa_handler == SIG_IGN)
            std::signal(SIGHUP, SIG_IGN);
    }
}

InterruptGuard::~InterruptGuard() {
    const std::scoped_lock lock{guard_mutex};
    if (--guard_count > 0) return;
    for (std::size_t i = 0; i < guarded_signals.size(); ++i)
        ::sigaction(guarded_signals[i], &previous_actions[i], nullptr);
    first_signal_us = 0;
}

bool interrupted() {
    return first_signal_us != 0;
}

} // namespace baton
