#include "compositor/sway.h"

#include "compositor/channel.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QtEndian>

namespace cere::compositor {
namespace sway {
namespace {

enum MessageType : quint32 {
    RunCommand = 0,
    Subscribe = 2,
    GetTree = 4,
};

// A message is the magic word, its payload's length and its type in the machine's byte order, and the
// payload.
constexpr QByteArrayView magic{"i3-ipc"};
constexpr qsizetype headerSize = magic.size() + 8;

QByteArray message(MessageType type, const QByteArray& payload) {
    auto bytes = magic.toByteArray().leftJustified(headerSize);
    qToUnaligned(static_cast<quint32>(payload.size()), bytes.data() + magic.size());
    qToUnaligned<quint32>(type, bytes.data() + magic.size() + 4);
    return bytes + payload;
}

qsizetype sizeOfFirstMessage(const QByteArray& bytes) {
    return headerSize + qFromUnaligned<quint32>(bytes.data() + magic.size());
}

bool hasWholeMessage(const QByteArray& bytes) {
    return bytes.size() >= headerSize && bytes.size() >= sizeOfFirstMessage(bytes);
}

QJsonDocument payloadOf(const QByteArray& bytes) {
    // A window's title can be any bytes, and Sway passes them on.
    const auto text = QString::fromUtf8(bytes.first(sizeOfFirstMessage(bytes)).sliced(headerSize));
    return QJsonDocument::fromJson(text.toUtf8());
}

QRect areaOf(const QJsonValue& node) {
    const auto rect = node["rect"_L1];
    return {rect["x"_L1].toInt(), rect["y"_L1].toInt(), rect["width"_L1].toInt(), rect["height"_L1].toInt()};
}

/// Gives whether the focus is on `node` or within it. `place` holds what its windows inherit.
bool collectWindows(const QJsonValue& node, Window place, QList<Window>& windows) {
    place.floating |= node["type"_L1] == "floating_con"_L1;
    place.fullscreen |= node["type"_L1] != "workspace"_L1 && node["fullscreen_mode"_L1].toInt() != 0;
    bool hasFocus = node["focused"_L1].toBool();
    if (node["pid"_L1].isDouble()) {
        auto& window = windows.emplaceBack(place);
        window.id = QString::number(node["id"_L1].toInteger());
        window.title = node["name"_L1].toString();
        window.application = node["app_id"_L1].toString(node["window_properties"_L1]["class"_L1].toString());
        window.pid = node["pid"_L1].toInteger();
        window.area = areaOf(node);
        window.focused = hasFocus;
    }
    for (const auto children : {"nodes"_L1, "floating_nodes"_L1}) {
        for (const QJsonValue child : node[children].toArray())
            hasFocus |= collectWindows(child, place, windows);
    }
    return hasFocus;
}

Layout layoutOf(const QJsonDocument& tree) {
    Layout layout;
    for (const QJsonValue node : tree["nodes"_L1].toArray()) {
        Output output{
            .name = node["name"_L1].toString(), .area = areaOf(node), .scale = node["scale"_L1].toDouble(1)};
        const bool isScratchpad = output.name == "__i3"_L1;
        for (const QJsonValue child : node["nodes"_L1].toArray()) {
            Workspace workspace{.name = isScratchpad ? u"scratchpad"_s : child["name"_L1].toString(),
                                .output = output.name,
                                .visible = child["name"_L1] == node["current_workspace"_L1]};
            workspace.focused = collectWindows(
                child, {.workspace = workspace.name, .visible = workspace.visible}, layout.windows);
            output.focused |= workspace.focused;
            if (!isScratchpad)
                layout.workspaces.append(workspace);
        }
        if (!isScratchpad)
            layout.outputs.append(output);
    }
    return layout;
}

Result<QString> workspaceSelector(const QString& typed) {
    // Quotes do not keep Sway from reading these as keywords.
    static const auto keywords =
        u"next prev next_on_output prev_on_output back_and_forth current number output gaps"_s.split(u' ');
    const auto name = workspaceName(typed, uR"("\$)");
    if (!name)
        return name;
    if (keywords.contains(*name, Qt::CaseInsensitive) || name->startsWith("--"_L1))
        return fail(ErrorCode::InvalidParams,
                    QObject::tr("Sway keeps the name \"%1\" for itself.").arg(*name));
    return isWorkspaceNumber(*name) ? u"number "_s + *name : u'"' + *name + u'"';
}

Task<Result<QJsonDocument>> ask(Address address, MessageType type, QByteArray payload) {
    const auto reply = co_await exchange(address, message(type, payload), hasWholeMessage);
    if (!reply)
        co_return fail(reply.error());
    const auto document = payloadOf(*reply);
    if (document.isNull())
        co_return fail(unreadableReply(address.compositor));
    co_return document;
}

Task<Result<Layout>> readLayout(Address address) {
    const auto tree = co_await ask(address, GetTree, {});
    if (!tree)
        co_return fail(tree.error());
    co_return layoutOf(*tree);
}

Task<Result<void>> run(Address address, Result<QString> command,
                       std::optional<QString> window = std::nullopt) {
    if (!command)
        co_return fail(command.error());
    if (window) {
        static const QRegularExpression id{uR"(\A[1-9][0-9]{0,9}\z)"_s};
        if (!id.match(*window).hasMatch())
            co_return fail(noSuchWindow());
        command->prepend(u"[con_id=%1] "_s.arg(*window));
    }
    const auto reply = co_await ask(address, RunCommand, command->toUtf8());
    if (!reply)
        co_return fail(reply.error());
    if (reply->array().isEmpty())
        co_return fail(unreadableReply(address.compositor));
    for (const QJsonValue outcome : reply->array()) {
        if (window && outcome["error"_L1].toString().startsWith("No matching node"_L1))
            co_return fail(noSuchWindow());
        if (!outcome["success"_L1].toBool())
            co_return fail(refusal(address.compositor, outcome["error"_L1].toString()));
    }
    co_return Result<void>{};
}

template <class T>
Task<Result<T>> atOnce(Result<T> outcome) {
    co_return outcome;
}

class Sway : public Compositor {
public:
    explicit Sway(const QString& socketPath) : m_address{.compositor = u"Sway"_s, .path = socketPath} {}

    QString name() const override { return m_address.compositor; }

    Watch watch(Listener listener) const override {
        const auto decode = [buffer = QByteArray{}](const QByteArray& bytes) mutable {
            QList<Event> events;
            for (buffer += bytes; hasWholeMessage(buffer); buffer.remove(0, sizeOfFirstMessage(buffer))) {
                const auto change = payloadOf(buffer)["change"_L1].toString();
                // The answer to the subscription counts too, since a change may have come just before it.
                if (change != "title"_L1)
                    events.append(change == "reload"_L1 ? Event::Reloaded : Event::Changed);
            }
            return events;
        };
        return listen(m_address.path, message(Subscribe, R"(["window","workspace"])"), decode,
                      std::move(listener));
    }

    Task<Result<Layout>> layout() const override { return readLayout(m_address); }
    bool givesCursor() const override { return false; }
    Task<Result<QPoint>> cursor() const override {
        return atOnce<QPoint>(
            fail(ErrorCode::Unavailable, QObject::tr("Sway does not say where the pointer is.")));
    }

    Task<Result<void>> focusWindow(QString window) const override {
        return run(m_address, u"focus"_s, window);
    }

    Task<Result<void>> moveToWorkspace(QString window, QString workspace) const override {
        auto command = workspaceSelector(workspace);
        if (command)
            command->prepend("move --no-auto-back-and-forth container to workspace "_L1);
        return run(m_address, command, window);
    }

    Task<Result<void>> switchWorkspace(QString workspace) const override {
        auto command = workspaceSelector(workspace);
        if (command)
            command->prepend("workspace --no-auto-back-and-forth "_L1);
        return run(m_address, command);
    }

    Task<Result<void>> floatWindow(QString window, QRect area) const override {
        const auto command = u"floating enable, resize set %1 px %2 px, move absolute position %3 px %4 px"_s;
        return run(m_address, command.arg(area.width()).arg(area.height()).arg(area.x()).arg(area.y()),
                   window);
    }

    /// Sway has no effects.
    Task<Result<void>> leaveOwnLayersPlain() const override { return atOnce<void>({}); }

private:
    Address m_address;
};

} // namespace
} // namespace sway

std::unique_ptr<Compositor> makeSway(const QString& socketPath) {
    return std::make_unique<sway::Sway>(socketPath);
}

} // namespace cere::compositor
