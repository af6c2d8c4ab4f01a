#include "seeded.h"

#include "compositor/compositor.h"

#include <QLocalServer>
#include <QTemporaryDir>
#include <QTest>
#include <QtEndian>

using namespace cere;
using namespace cere::compositor;

namespace {

template <class T>
T settled(Task<T> task) {
    return QCoro::waitFor(std::move(task));
}

/// A socket that answers each request with what `answer` gives.
class ScriptedSocket : public QLocalServer {
public:
    ScriptedSocket(const QString& path, std::function<void(QLocalSocket&, QByteArray)> answer) {
        listen(path);
        connect(this, &QLocalServer::newConnection, this, [this, answer] {
            last = nextPendingConnection();
            connect(last, &QLocalSocket::readyRead, this,
                    [client = last, answer] { answer(*client, client->readAll()); });
        });
    }
    QLocalSocket* last = nullptr;
};

struct ScriptedHyprland {
    explicit ScriptedHyprland(const QByteArray& status) {
        replies["j/status"] = status;
        QProcessEnvironment environment;
        environment.insert("XDG_RUNTIME_DIR", runtime.path());
        environment.insert("HYPRLAND_INSTANCE_SIGNATURE", "i");
        compositor = Compositor::detect(environment);
    }

    QTemporaryDir runtime;
    bool made = QDir{runtime.path()}.mkpath("hypr/i");
    QHash<QByteArray, QByteArray> replies{
        {"j/monitors", R"([{"name":"DP-1","x":-1080,"y":0,"width":3840,"height":2160,"scale":2,"transform":1,
                            "focused":true,"activeWorkspace":{"name":"1"},"specialWorkspace":{"name":""}}])"},
        {"j/workspaces", R"([{"name":"1","monitor":"DP-1"},{"name":"web","monitor":"DP-1"}])"},
        {"j/clients",
         "[{\"address\":\"0xa1\",\"title\":\"caf\xe9\",\"workspace\":{\"name\":\"1\"},\"fullscreen\":1},"
         R"({"address":"0xb2","workspace":{"name":"web"},"fullscreen":2,"at":[5,6],"size":[7,8]}])"},
        {"j/activewindow", R"({"address":"0xa1"})"},
        {"j/cursorpos", R"({"x":-4,"y":9})"}};
    QByteArray verdict = "ok";
    QByteArrayList commands;
    ScriptedSocket requests{runtime.filePath("hypr/i/.socket.sock"), [this](auto& client, auto request) {
                                if (!replies.contains(request))
                                    commands.append(request);
                                client.write(replies.value(request, verdict));
                                client.disconnectFromServer();
                            }};
    ScriptedSocket events{runtime.filePath("hypr/i/.socket2.sock"), {}};
    std::unique_ptr<Compositor> compositor;
};

constexpr auto lua = R"({"configProvider":"lua"})";

} // namespace

class CompositorTest : public QObject {
    Q_OBJECT
private slots:
    void otherDesktopsHaveNone() { QVERIFY(!Compositor::detect(QProcessEnvironment{})); }

    void hyprlandsLayoutIsInLogicalPixels() {
        const ScriptedHyprland hyprland{lua};
        const auto layout = settled(hyprland.compositor->layout());
        QVERIFY(layout);
        QCOMPARE(layout->outputs[0].area, QRect(-1080, 0, 1080, 1920));
        QVERIFY(layout->workspaces[0].focused && !layout->workspaces[1].visible);
        QCOMPARE(layout->windows[0].title, u"caf\ufffd"_s);
        QVERIFY(layout->windows[0].focused && !layout->windows[0].fullscreen);
        QCOMPARE(layout->windows[1].area, QRect(5, 6, 7, 8));
        QVERIFY(layout->windows[1].fullscreen && !layout->showsFullscreen());
        QCOMPARE(settled(hyprland.compositor->cursor()).value_or(QPoint{}), QPoint(-4, 9));
    }

    void hyprlandIsAskedInItsPresentDialect() {
        ScriptedHyprland hyprland{"unknown request"};
        QVERIFY(settled(hyprland.compositor->moveToWorkspace("0xa1", " web ")));
        hyprland.replies["j/status"] = lua;
        QVERIFY(settled(hyprland.compositor->switchWorkspace("2")));
        QCOMPARE(hyprland.commands, (QByteArrayList{"/dispatch movetoworkspacesilent name:web,address:0xa1",
                                                    R"(/dispatch hl.dsp.focus({workspace="2"}))"}));
    }

    void anErrorIsNeverSuccess() {
        ScriptedHyprland hyprland{lua};
        QCOMPARE(settled(hyprland.compositor->focusWindow("0xdead")).error().code, ErrorCode::NotFound);
        QVERIFY(hyprland.commands.isEmpty());
        hyprland.verdict = "error: ')' expected";
        QVERIFY(settled(hyprland.compositor->floatWindow("0xa1", {1, 2, 3, 4}))
                    .error()
                    .message.contains("expected"));
        QCOMPARE(hyprland.commands.size(), 1);
        hyprland.requests.close();
        QCOMPARE(settled(hyprland.compositor->layout()).error().code, ErrorCode::Unavailable);
    }

    void aWorkspacesNameStaysOneLuaString() {
        ScriptedHyprland hyprland{lua};
        const QRegularExpression oneString{R"(^/dispatch hl.dsp.focus\({workspace="([\w:]|\\\d{3})+"}\)$)"};
        QRandomGenerator random{1};
        for (int round = 0; round < 100; ++round) {
            const auto name =
                'a' + randomText(random, {"\"", "\\", "})", "é", " b", "%1", "7", ";", "]]"}, 8);
            QVERIFY(settled(hyprland.compositor->switchWorkspace(name)));
            QVERIFY(oneString.match(QString::fromUtf8(hyprland.commands.last())).hasMatch());
        }
        QCOMPARE(settled(hyprland.compositor->switchWorkspace("a\nb")).error().code,
                 ErrorCode::InvalidParams);
    }

    void aWatchReportsChangesAndThenTheLoss() {
        const ScriptedHyprland hyprland{lua};
        QList<Compositor::Event> seen;
        const auto watch = hyprland.compositor->watch([&](auto event) { seen.append(event); });
        QTRY_VERIFY(hyprland.events.last);
        hyprland.events.last->write("windowtitle>>a1\nfullscreen>>1\nworkspace>>2\n");
        hyprland.events.last->disconnectFromServer();
        QTRY_COMPARE(seen, (QList{Compositor::Event::Changed, Compositor::Event::Lost}));
    }

    void swaysRepliesMayArriveInPieces() {
        const QTemporaryDir runtime;
        QByteArrayList commands;
        const ScriptedSocket sway{
            runtime.filePath("s"), [&](QLocalSocket& client, const QByteArray& request) {
                const bool isCommand = request[10] == 0;
                if (isCommand)
                    commands.append(request.sliced(14));
                const QByteArray payload = isCommand ? R"([{"success":false,"error":"No."}])" : R"({"nodes":[
                {"name":"A","current_workspace":"1","nodes":[{"type":"workspace","name":"1","fullscreen_mode":1,
                 "floating_nodes":[{"type":"floating_con","id":7,"pid":3,"focused":true}]}]}]})";
                auto header = request.first(14);
                qToUnaligned<quint32>(payload.size(), header.data() + 6);
                client.write(header.first(8));
                QTimer::singleShot(1, &client, [&client, rest = QByteArray{header.sliced(8) + payload}] {
                    client.write(rest);
                });
            }};
        QProcessEnvironment environment;
        environment.insert("SWAYSOCK", sway.fullServerName());
        const auto compositor = Compositor::detect(environment);

        const auto layout = settled(compositor->layout());
        QVERIFY(layout && layout->outputs[0].focused && layout->windows[0].floating &&
                !layout->showsFullscreen());
        QCOMPARE(settled(compositor->moveToWorkspace("7", "a; b")).error().message, "Sway refused: No.");
        for (const auto* id : {"7] kill; [con_id=8", "__focused__", "0", "7\n", ""})
            QCOMPARE(settled(compositor->focusWindow(id)).error().code, ErrorCode::NotFound);
        for (const auto* name : {"a\"; exit", "next", ""})
            QCOMPARE(settled(compositor->switchWorkspace(name)).error().code, ErrorCode::InvalidParams);
        QCOMPARE(commands, {R"([con_id=7] move --no-auto-back-and-forth container to workspace "a; b")"});
    }
};

QTEST_GUILESS_MAIN(CompositorTest)
#include "compositor_test.moc"
