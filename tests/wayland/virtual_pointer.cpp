// Gives a headless compositor a mouse. Reads "move X Y WIDTH HEIGHT", "press BUTTON" and "release BUTTON",
// and answers "ok" once the compositor has taken each.

#include <array>
#include <iostream>
#include <string>

#include <wayland-client.h>

namespace {

// The few requests of wlr-virtual-pointer-unstable-v1 that are needed, in the protocol's order.
enum PointerRequest { Motion = 0, MotionAbsolute = 1, Button = 2, Frame = 4 };
std::array<const wl_interface*, 5> noTypes{};
const std::array<wl_message, 5> pointerRequests{{{"motion", "uff", noTypes.data()},
                                                 {"motion_absolute", "uuuuu", noTypes.data()},
                                                 {"button", "uuu", noTypes.data()},
                                                 {"axis", "uuf", noTypes.data()},
                                                 {"frame", "", noTypes.data()}}};
const wl_interface pointerInterface{"zwlr_virtual_pointer_v1", 1, 5, pointerRequests.data(), 0, nullptr};
const wl_message createRequest{"create_virtual_pointer", "?on", noTypes.data()};
const wl_interface managerInterface{"zwlr_virtual_pointer_manager_v1", 1, 1, &createRequest, 0, nullptr};

constexpr wl_registry_listener listener{
    .global =
        [](void* manager, wl_registry* registry, uint32_t name, const char* interface, uint32_t) {
            if (std::string{interface} == managerInterface.name)
                *static_cast<void**>(manager) = wl_registry_bind(registry, name, &managerInterface, 1);
        },
    .global_remove = [](void*, wl_registry*, uint32_t) {}};

} // namespace

int main() {
    auto* display = wl_display_connect(nullptr);
    if (display == nullptr)
        return 1;
    void* manager = nullptr;
    wl_registry_add_listener(wl_display_get_registry(display), &listener, static_cast<void*>(&manager));
    wl_display_roundtrip(display);
    auto* pointer =
        wl_proxy_marshal_flags(static_cast<wl_proxy*>(manager), 0, &pointerInterface, 1, 0, nullptr, nullptr);

    uint32_t time = 0;
    for (std::string command; std::cin >> command; time += 10) {
        std::array<uint32_t, 4> numbers{};
        std::cin >> numbers[0];
        if (command == "move") {
            std::cin >> numbers[1] >> numbers[2] >> numbers[3];
            wl_proxy_marshal(pointer, MotionAbsolute, time, numbers[0], numbers[1], numbers[2], numbers[3]);
            // Hyprland ends only a relative motion with a frame, as a mouse's is, and Qt waits for that.
            wl_proxy_marshal(pointer, Motion, time, 0, 0);
        } else {
            wl_proxy_marshal(pointer, Button, time, numbers[0], command == "press" ? 1U : 0U);
        }
        wl_proxy_marshal(pointer, Frame);
        wl_display_roundtrip(display);
        std::cout << "ok\n" << std::flush;
    }
}
