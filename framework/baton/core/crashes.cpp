// Turns the signals of a crash into a result.
#include <baton/core/system.hpp>

#include <pthread.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <vector>

namespace baton {
namespace {

constexpr std::array crash_signals{SIGFPE, SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT};
std::array<struct sigaction, crash_signals.size()> actions_before; // Process-wide, as signals are.

thread_local sigjmp_buf* recovery = nullptr;
thread_local std::uintptr_t faulting_address = 0;

void handle_crash(int number, siginfo_t* details, void* /*registers*/) {
    faulting_address = reinterpret_cast<std::uintptr_t>(details->si_addr);
    if (recovery) siglongjmp(*recovery, number);
    // It is not ours. A fault recurs, and then meets the earlier handler.
    const auto index = std::ranges::find(crash_signals, number) - crash_signals.begin();
    ::sigaction(number, &actions_before[index], nullptr);
    if (details->si_code <= 0) std::raise(number);
}

/// Where a thread's handler runs, since its own stack may be full.
class SignalStack {
public:
    SignalStack() {
        const stack_t own{.ss_sp = bytes_.data(), .ss_size = bytes_.size()};
        ::sigaltstack(&own, &before_);
    }
    SignalStack(const SignalStack&) = delete;
    SignalStack& operator=(const SignalStack&) = delete;
    ~SignalStack() { ::sigaltstack(&before_, nullptr); }

private:
    std::vector<char> bytes_ = std::vector<char>(64 << 10);
    stack_t before_{};
};

bool is_at_end_of_stack(std::uintptr_t address) {
    pthread_attr_t attributes;
    if (::pthread_getattr_np(::pthread_self(), &attributes) != 0) return false;
    void* low = nullptr;
    std::size_t bytes = 0;
    ::pthread_attr_getstack(&attributes, &low, &bytes);
    ::pthread_attr_destroy(&attributes);
    constexpr std::uintptr_t guard = 1 << 20;
    return address + guard - reinterpret_cast<std::uintptr_t>(low) < guard + bytes;
}

std::string_view cause_of(int signal) {
    if (signal == SIGFPE) return "it divided an integer by zero, or the least one by -1";
    if (signal == SIGABRT) return "an assertion failed";
    if (signal == SIGILL || signal == SIGTRAP)
        return "it did what C++ leaves undefined, such as dividing an integer by zero";
    return is_at_end_of_stack(faulting_address)
               ? "it overflowed its stack, by deep recursion or a large local array"
               : "it used an address that is not its own";
}

} // namespace

std::optional<std::string_view> detail::crash_in(const std::function<void()>& work) {
    [[maybe_unused]] static const bool is_installed = [] {
        struct sigaction action{};
        action.sa_sigaction = handle_crash;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
        for (std::size_t i = 0; i < crash_signals.size(); ++i)
            ::sigaction(crash_signals[i], &action, &actions_before[i]);
        return true;
    }();
    thread_local const SignalStack stack;

    sigjmp_buf here;
    const int signal = sigsetjmp(here, 0);
    recovery = signal == 0 ? &here : nullptr;
    if (signal != 0) return cause_of(signal);
    work();
    recovery = nullptr;
    return std::nullopt;
}

} // namespace baton
