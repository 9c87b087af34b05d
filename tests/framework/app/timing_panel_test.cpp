// The timing panel, in an ImGui context that is not Baton's.
#include <support/sharing.hpp>

#include <baton/app/timing_panel.hpp>

#include <gmock/gmock.h>
#include <imgui.h>

namespace baton::test {
namespace {

class HostPanel : public OnEachRoute {
protected:
    HostPanel() {
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().DisplaySize = {400, 400};
        ImGui::GetIO().Fonts->Build();
    }
    ~HostPanel() override { ImGui::DestroyContext(imgui_); }

private:
    ImGuiContext* imgui_ = ImGui::CreateContext();
};
BATON_ON_EACH_ROUTE(HostPanel);

TEST_P(HostPanel, TimesEachFrameWhileItLives) {
    SharedBuffer<float> values{interop(), 64};
    std::optional<TimingPanel> panel{std::in_place, interop(), queue()};
    for (int frame = 0; frame < 3; ++frame) {
        with_mapped(queue(), write(values), [&](auto& out) {
            const auto stage = queue().time("wipe");
            queue().zero(out);
        });
        queue().finish();
        ImGui::NewFrame();
        ImGui::Begin("Host");
        panel->draw();
        ImGui::End();
        ImGui::Render();
    }
    EXPECT_EQ(panel->timeline().frame(), 3);
    std::vector<std::string> labels;
    for (const StageTimes& stage : panel->timeline().stages()) labels.push_back(stage.label);
    EXPECT_THAT(labels, testing::IsSupersetOf({"map", "wipe", "unmap"}));

    panel.reset();
    EXPECT_EQ(queue().timer(), nullptr);
}

} // namespace
} // namespace baton::test
