#include "ui/surfaces/x11.h"

#include <QGuiApplication>

#include <xcb/xcb.h>

namespace cere::ui {
namespace {

template <class Reply>
auto owned(Reply* reply) {
    return std::unique_ptr<Reply, decltype(&std::free)>{reply, &std::free};
}

xcb_atom_t atomNamed(xcb_connection_t* server, std::string_view name) {
    const auto asked = xcb_intern_atom(server, 0, name.size(), name.data());
    const auto reply = owned(xcb_intern_atom_reply(server, asked, nullptr));
    return reply ? reply->atom : xcb_atom_t{};
}

QList<quint32> numbersOf(xcb_connection_t* server, xcb_window_t window, xcb_atom_t property) {
    const auto asked = xcb_get_property(server, 0, window, property, XCB_ATOM_ANY, 0, 32);
    const auto reply = owned(xcb_get_property_reply(server, asked, nullptr));
    if (!reply || reply->format != 32)
        return {};
    const auto* first = static_cast<const quint32*>(xcb_get_property_value(reply.get()));
    return {first, first + reply->value_len};
}

} // namespace

bool x11ShowsFullscreen() {
    auto* server = qGuiApp->nativeInterface<QNativeInterface::QX11Application>()->connection();
    static const auto activeProperty = atomNamed(server, "_NET_ACTIVE_WINDOW");
    static const auto state = atomNamed(server, "_NET_WM_STATE");
    static const auto fullscreen = atomNamed(server, "_NET_WM_STATE_FULLSCREEN");
    const auto root = xcb_setup_roots_iterator(xcb_get_setup(server)).data->root;
    const auto active = numbersOf(server, root, activeProperty).value(0);
    return active != 0 && numbersOf(server, active, state).contains(fullscreen);
}

} // namespace cere::ui
