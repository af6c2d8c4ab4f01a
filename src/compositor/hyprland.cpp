#include "compositor/hyprland.h"

#include "base/linesplitter.h"
#include "compositor/channel.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cere::compositor {
namespace hyprland {
namespace {

/// One request, in both of the languages that Hyprland can be configured in.
struct Command {
    QString hyprlang;
    QString lua; ///< Hyprland runs this as code.
};

/// Every byte but a letter or a digit is written as its number, so no text can end the string.
QString luaString(const QString& text) {
    QString quoted;
    for (const char byte : text.toUtf8()) {
        const auto code = static_cast<uchar>(byte);
        if (code < 128 && (QChar::isLetterOrNumber(code) || byte == ':'))
            quoted += QLatin1Char{byte};
        else
            quoted += u"\\%1"_s.arg(int{code}, 3, 10, QLatin1Char{'0'});
    }
    return u'"' + quoted + u'"';
}

Result<QString> workspaceSelector(const QString& typed) {
    const auto name = workspaceName(typed, u",");
    if (!name || isWorkspaceNumber(*name) || name->startsWith("special:"_L1))
        return name;
    return u"name:"_s + *name;
}

Output outputOf(const QJsonValue& monitor) {
    const double scale = std::max(monitor["scale"_L1].toDouble(1), 0.1);
    auto size = (QSizeF{monitor["width"_L1].toDouble(), monitor["height"_L1].toDouble()} / scale).toSize();
    if (monitor["transform"_L1].toInt() % 2 == 1)
        size.transpose();
    return {.name = monitor["name"_L1].toString(),
            .area = {QPoint{monitor["x"_L1].toInt(), monitor["y"_L1].toInt()}, size},
            .scale = scale,
            .focused = monitor["focused"_L1].toBool()};
}

Window windowOf(const QJsonValue& client) {
    constexpr int wholeOutput = 2; // The lower bit stands for a maximised window.
    const auto at = client["at"_L1];
    const auto size = client["size"_L1];
    const auto fullscreen = client["fullscreen"_L1];
    return {.id = client["address"_L1].toString(),
            .title = client["title"_L1].toString(),
            .application = client["class"_L1].toString(),
            .pid = client["pid"_L1].toInteger(),
            .workspace = client["workspace"_L1]["name"_L1].toString(),
            .area = {at[0].toInt(), at[1].toInt(), size[0].toInt(), size[1].toInt()},
            .floating = client["floating"_L1].toBool(),
            .fullscreen = fullscreen.toBool() || (fullscreen.toInt() & wholeOutput) != 0};
}

Layout layoutOf(const QJsonArray& monitors, const QJsonArray& workspaces, const QJsonArray& clients,
                const QString& activeWindow) {
    Layout layout;
    QStringList shown;
    QString focused;
    for (const QJsonValue monitor : monitors) {
        layout.outputs.append(outputOf(monitor));
        shown.append(monitor["specialWorkspace"_L1]["name"_L1].toString());
        shown.append(monitor["activeWorkspace"_L1]["name"_L1].toString());
        if (layout.outputs.last().focused)
            focused = shown.last();
    }
    for (const QJsonValue workspace : workspaces) {
        const auto name = workspace["name"_L1].toString();
        layout.workspaces.append({.name = name,
                                  .output = workspace["monitor"_L1].toString(),
                                  .visible = shown.contains(name),
                                  .focused = name == focused});
    }
    for (const QJsonValue client : clients) {
        if (!client["mapped"_L1].toBool(true))
            continue;
        auto& window = layout.windows.emplaceBack(windowOf(client));
        window.visible = shown.contains(window.workspace) && !client["hidden"_L1].toBool();
        window.focused = window.id == activeWindow;
    }
    return layout;
}

Task<Result<QJsonDocument>> query(Address address, QByteArray request) {
    const auto reply = co_await exchange(address, "j/" + request);
    if (!reply)
        co_return fail(reply.error());
    // A window's title can be any bytes, and Hyprland passes them on.
    const auto document = QJsonDocument::fromJson(QString::fromUtf8(*reply).toUtf8());
    if (document.isNull())
        co_return fail(unreadableReply(address.compositor));
    co_return document;
}

Task<Result<Layout>> readLayout(Address address) {
    QList<QJsonDocument> parts;
    for (const char* request : {"monitors", "workspaces", "clients", "activewindow"}) {
        const auto part = co_await query(address, request);
        if (!part)
            co_return fail(part.error());
        parts.append(*part);
    }
    co_return layoutOf(parts[0].array(), parts[1].array(), parts[2].array(),
                       parts.at(3)["address"_L1].toString());
}

Task<Result<QPoint>> readCursor(Address address) {
    const auto position = co_await query(address, "cursorpos");
    if (!position)
        co_return fail(position.error());
    co_return QPointF{(*position)["x"_L1].toDouble(), (*position)["y"_L1].toDouble()}.toPoint();
}

/// Stops at the first that fails. The dialect is asked for each time, because a reload can change it.
Task<Result<void>> run(Address address, Result<QList<Command>> commands,
                       std::optional<QString> window = std::nullopt) {
    if (!commands)
        co_return fail(commands.error());
    // Given an address that is gone, Hyprland may act on the focused window instead.
    if (window) {
        const auto clients = co_await query(address, "clients");
        if (!clients)
            co_return fail(clients.error());
        const auto isMeant = [&](const QJsonValue& client) {
            return client["address"_L1] == *window && client["mapped"_L1].toBool(true);
        };
        if (const auto all = clients->array(); std::count_if(all.constBegin(), all.constEnd(), isMeant) == 0)
            co_return fail(noSuchWindow());
    }
    const auto status = co_await query(address, "status"); // Unknown before 0.55.
    if (!status && status.error().code != ErrorCode::ParseError)
        co_return fail(status.error());
    const bool speaksLua = status && (*status)["configProvider"_L1] == "lua"_L1;
    for (const auto& command : std::as_const(*commands)) {
        // What stands before the first slash is read as flags.
        const auto reply =
            co_await exchange(address, '/' + (speaksLua ? command.lua : command.hyprlang).toUtf8());
        if (!reply)
            co_return fail(reply.error());
        if (reply->trimmed() != "ok")
            co_return fail(refusal(address.compositor, QString::fromUtf8(*reply)));
    }
    co_return Result<void>{};
}

Task<Result<void>> setLayerRule(Address address) {
    const auto lua = uR"(eval hl.layer_rule({match={namespace="^cere-.*"},no_anim=true,blur=false}))"_s;
    const QList<Command> current{
        {u"keyword layerrule no_anim on, blur off, match:namespace ^cere-.*"_s, lua}};
    const QList<Command> before053{{u"keyword layerrule noanim,^cere-.*"_s, lua}};
    const auto outcome = co_await run(address, current);
    co_return outcome ? outcome : co_await run(address, before053);
}

std::optional<Compositor::Event> eventOf(const QByteArray& line) {
    static const QByteArrayList changes{"openwindow",     "closewindow",        "movewindow",
                                        "activewindowv2", "fullscreen",         "workspace",
                                        "focusedmon",     "changefloatingmode", "activespecial",
                                        "moveworkspace",  "monitoradded",       "monitorremoved"};
    const auto name = line.left(line.indexOf(">>"));
    if (name == "configreloaded")
        return Compositor::Event::Reloaded;
    return changes.contains(name) ? std::optional{Compositor::Event::Changed} : std::nullopt;
}

class Hyprland : public Compositor {
public:
    explicit Hyprland(const QString& folder)
        : m_address{.compositor = u"Hyprland"_s, .path = folder + "/.socket.sock"_L1},
          m_eventPath(folder + "/.socket2.sock"_L1) {}

    QString name() const override { return m_address.compositor; }

    Watch watch(Listener listener) const override {
        const auto decode = [lines = LineSplitter{1 << 16}](const QByteArray& bytes) mutable {
            QList<Event> events;
            lines.append(bytes);
            while (const auto line = lines.next()) {
                if (const auto event = eventOf(line->bytes))
                    events.append(*event);
            }
            return events;
        };
        return listen(m_eventPath, {}, decode, std::move(listener));
    }

    Task<Result<Layout>> layout() const override { return readLayout(m_address); }
    bool givesCursor() const override { return true; }
    Task<Result<QPoint>> cursor() const override { return readCursor(m_address); }

    Task<Result<void>> focusWindow(QString window) const override {
        const auto target = u"address:"_s + window;
        const Command focus{u"dispatch focuswindow "_s + target,
                            u"dispatch hl.dsp.focus({window=%1})"_s.arg(luaString(target))};
        return run(m_address, QList{focus}, window);
    }

    Task<Result<void>> moveToWorkspace(QString window, QString workspace) const override {
        const auto selector = workspaceSelector(workspace);
        if (!selector)
            return run(m_address, fail(selector.error()));
        const auto target = u"address:"_s + window;
        const Command move{u"dispatch movetoworkspacesilent %1,%2"_s.arg(*selector, target),
                           u"dispatch hl.dsp.window.move({workspace=%1,follow=false,window=%2})"_s.arg(
                               luaString(*selector), luaString(target))};
        return run(m_address, QList{move}, window);
    }

    Task<Result<void>> switchWorkspace(QString workspace) const override {
        const auto selector = workspaceSelector(workspace);
        if (!selector)
            return run(m_address, fail(selector.error()));
        const Command show{u"dispatch workspace "_s + *selector,
                           u"dispatch hl.dsp.focus({workspace=%1})"_s.arg(luaString(*selector))};
        return run(m_address, QList{show});
    }

    Task<Result<void>> floatWindow(QString window, QRect area) const override {
        const auto target = u"address:"_s + window;
        const auto set = [&](const QString& dispatcher, const QString& function, int x, int y) {
            const auto first = QString::number(x);
            const auto second = QString::number(y);
            return Command{u"dispatch %1 exact %2 %3,%4"_s.arg(dispatcher, first, second, target),
                           u"dispatch hl.dsp.window.%1({x=%2,y=%3,window=%4})"_s.arg(function, first, second,
                                                                                     luaString(target))};
        };
        const Command lift{
            u"dispatch setfloating "_s + target,
            uR"(dispatch hl.dsp.window.float({action="enable",window=%1}))"_s.arg(luaString(target))};
        // Resizing shifts a window, so the move comes last.
        return run(m_address,
                   QList{lift, set(u"resizewindowpixel"_s, u"resize"_s, area.width(), area.height()),
                         set(u"movewindowpixel"_s, u"move"_s, area.x(), area.y())},
                   window);
    }

    Task<Result<void>> leaveOwnLayersPlain() const override { return setLayerRule(m_address); }

private:
    Address m_address;
    QString m_eventPath;
};

} // namespace
} // namespace hyprland

std::unique_ptr<Compositor> makeHyprland(const QString& folder) {
    return std::make_unique<hyprland::Hyprland>(folder);
}

} // namespace cere::compositor
