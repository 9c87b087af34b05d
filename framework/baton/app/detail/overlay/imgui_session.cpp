#include <baton/app/detail/overlay/imgui_session.hpp>

#include <baton_fonts.hpp>

#include <imgui.h>
#include <imgui_internal.h>

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace baton::detail {
namespace {

void apply_theme(ImGuiStyle& style) {
    style.WindowPadding = {14, 12};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {6, 5};
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 8;

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 colour) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    paint({ImGuiCol_WindowBg}, IM_COL32(17, 20, 29, 225));
    paint({ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive}, IM_COL32(26, 30, 42, 250));
    paint({ImGuiCol_Text}, IM_COL32(230, 234, 243, 255));
    paint({ImGuiCol_TextDisabled}, IM_COL32(146, 154, 174, 255));
    paint({ImGuiCol_FrameBg, ImGuiCol_Button}, IM_COL32(150, 170, 220, 30));
    paint(
        {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Header},
        IM_COL32(150, 170, 220, 60));
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive},
          IM_COL32(150, 170, 220, 90));
    paint({ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram},
          IM_COL32(128, 182, 255, 255));
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, IM_COL32(78, 128, 208, 255));
    paint({ImGuiCol_Separator}, IM_COL32(150, 170, 220, 40));
    paint({ImGuiCol_ScrollbarBg}, 0);
}

/// Pixels for each of the window's own units, which ImGui counts in. Above 1 on Wayland.
float pixel_ratio(const Window* window) {
    if (!window) return 1;
    int points = 0;
    glfwGetWindowSize(window->handle(), &points, nullptr);
    return points > 0 && window->size().x > 0 ? float(window->size().x) / float(points) : 1;
}

} // namespace

ImGuiSession::ImGuiSession(Window* window, float scale)
    : window_(window), scale_(scale), context_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;

    // Latin, Greek and Cyrillic, for file names.
    static constexpr std::array<ImWchar, 5> letters{0x20, 0x17f, 0x370, 0x4ff, 0};
    const std::string_view font = fonts::all[0]->text();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), int(font.size()),
                                   std::round(15 * scale), &config, letters.data());
    ImFontConfig for_code;
    for_code.SizePixels = 13 * std::max(std::round(scale), 1.0f); // A pixel font: whole multiples.
    io.Fonts->AddFontDefault(&for_code);
    io.FontGlobalScale = 1 / pixel_ratio(window);
    apply_theme(ImGui::GetStyle());
    ImGui::GetStyle().ScaleAllSizes(scale * io.FontGlobalScale);

    if (window) ImGui_ImplGlfw_InitForOpenGL(window->handle(), true);
    ImGui_ImplOpenGL3_Init("#version 450 core");
}

ImGuiSession::~ImGuiSession() {
    ImGui::SetCurrentContext(context_);
    ImGui_ImplOpenGL3_Shutdown();
    if (window_) ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext(context_);
}

void ImGuiSession::begin_frame(IVec2 picture_size, Input& input) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    ImGui_ImplOpenGL3_NewFrame();
    if (window_)
        ImGui_ImplGlfw_NewFrame();
    else
        io.DisplaySize = {float(picture_size.x), float(picture_size.y)};
    ImGui::NewFrame();
    // 1.86 divides by this for a corner with almost no radius, as a very small window can have.
    ImGui::GetDrawListSharedData()->CircleSegmentCounts[0] = IM_DRAWLIST_ARCFAST_SAMPLE_MAX;
    keep_pace_with_imgui(input);
    if (io.WantCaptureMouse) input.mouse = {.position = input.mouse.position};
    if (io.MouseDownOwned[0]) input.mouse.clicks.clear(); // Such as one that closed a list.
    if (io.WantTextInput) input.keys.clear();
}

/// From 1.87 on, ImGui takes a burst of events over several frames. Only then does it say whose
/// they were, so clicks and keys wait until it is through.
void ImGuiSession::keep_pace_with_imgui([[maybe_unused]] Input& input) {
#if IMGUI_VERSION_NUM >= 18700
    const auto delay = [behind = !context_->InputEventsQueue.empty()](auto& fresh, auto& waiting) {
        waiting.insert(waiting.end(), fresh.begin(), fresh.end());
        fresh.clear();
        if (!behind) fresh.swap(waiting);
    };
    delay(input.mouse.clicks, waiting_.mouse.clicks);
    delay(input.keys, waiting_.keys);
#endif
}

void ImGuiSession::end_frame() {
    ImGui::SetCurrentContext(context_);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

} // namespace baton::detail
