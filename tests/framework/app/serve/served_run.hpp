#pragma once

#include "web_client.hpp"

#include <support/errors.hpp>
#include <support/patience.hpp>
#include <support/program.hpp>

namespace baton::test {

/// Runs the baton program with --serve.
class ServedRun : public testing::Test {
protected:
    void SetUp() override {
#ifndef BATON_HAS_SERVE
        GTEST_SKIP() << "this build has no libwebsockets";
#endif
    }

    void serve(std::vector<std::string> arguments) {
        arguments.emplace_back("--serve");
        run.emplace(baton_command(arguments),
                    ProcessOptions{{"OMP_WAIT_POLICY=passive"}, scratch.path()});
        eventually(
            [&] { return run->errors().find("ssh -L") != std::string::npos || run->wait_for(0); },
            60);
        address = ServedAddress{run->errors()};
        if (address.port == 0) throw std::runtime_error{run->errors()};
    }

    /// As by Ctrl-C.
    void stop() {
        run->interrupt();
        ASSERT_EQ(run->wait_for(30), 0) << run->errors();
    }

    Scratch scratch;
    std::optional<Process> run;
    ServedAddress address{""};
};

} // namespace baton::test
