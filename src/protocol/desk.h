#pragma once

#include "protocol/rpc/declarations.h"

/// The Desktop page's controls. Names and titles come from other programs, so they are untrusted text.
namespace cere::protocol {

struct Application {
    QString id; ///< Its desktop file's id, without ".desktop".
    QString name;
    QString comment;
    QString keywords;
    QString icon;
};
BOOST_DESCRIBE_STRUCT(Application, (), (id, name, comment, keywords, icon))

struct ApplicationRef {
    json::Text<1, 300> application; ///< An id, or a name that only one has.
};
BOOST_DESCRIBE_STRUCT(ApplicationRef, (), (application))

struct OpenParams {
    json::Text<1, 4096> path;
};
BOOST_DESCRIBE_STRUCT(OpenParams, (), (path))

struct DeskWindow {
    QString id;
    QString title;
    QString application;
    QString workspace;
    bool focused = false;
};
BOOST_DESCRIBE_STRUCT(DeskWindow, (), (id, title, application, workspace, focused))

struct WindowList {
    QList<DeskWindow> windows;
    QList<QString> workspaces;
    QString focusedWorkspace;
};
BOOST_DESCRIBE_STRUCT(WindowList, (), (windows, workspaces, focusedWorkspace))

using WindowId = json::Text<1, 40>;
using WorkspaceName = json::Text<1, 100>;

struct WindowRef {
    WindowId window;
};
BOOST_DESCRIBE_STRUCT(WindowRef, (), (window))

struct MoveWindowParams {
    WindowId window;
    WorkspaceName workspace;
};
BOOST_DESCRIBE_STRUCT(MoveWindowParams, (), (window, workspace))

struct WorkspaceRef {
    WorkspaceName workspace;
};
BOOST_DESCRIBE_STRUCT(WorkspaceRef, (), (workspace))

struct Volume {
    qint64 percent = 0;
    bool muted = false;
};
BOOST_DESCRIBE_STRUCT(Volume, (), (percent, muted))

struct VolumeParams {
    std::optional<json::Int<0, 100>> percent;
    std::optional<json::Int<-100, 100>> change; ///< In points, in place of `percent`. It stops at 0 and 100.
    std::optional<bool> muted;
};
BOOST_DESCRIBE_STRUCT(VolumeParams, (), (percent, change, muted))

enum class MediaAction { Play, Pause, Toggle, Next, Previous };
BOOST_DESCRIBE_ENUM(MediaAction, Play, Pause, Toggle, Next, Previous)

struct Player {
    QString id;      ///< Its connection's unique name on the bus, which no other program can take over.
    QString service; ///< What follows "org.mpris.MediaPlayer2." in its public name.
    QString name;
    QString status; ///< "Playing", "Paused" or "Stopped".
    QString title;
    QString artist;
    QList<MediaAction> actions; ///< What it can do now.
};
BOOST_DESCRIBE_STRUCT(Player, (), (id, service, name, status, title, artist, actions))

struct MediaParams {
    MediaAction action = MediaAction::Toggle;
    std::optional<json::Text<1, 255>> player; ///< An id. By default, the preferred one.
};
BOOST_DESCRIBE_STRUCT(MediaParams, (), (action, player))

struct CaptureParams {
    std::optional<bool> edit; ///< Opens it in Satty first. True by default.
};
BOOST_DESCRIBE_STRUCT(CaptureParams, (), (edit))

struct CaptureFile {
    QString path;
};
BOOST_DESCRIBE_STRUCT(CaptureFile, (), (path))

struct MissingProgram {
    QString program;
    QString feature;
};
BOOST_DESCRIBE_STRUCT(MissingProgram, (), (program, feature))

struct WatchParams {
    bool watching = true;
};
BOOST_DESCRIBE_STRUCT(WatchParams, (), (watching))

enum class DeskPart { Windows, Volume, Media };
BOOST_DESCRIBE_ENUM(DeskPart, Windows, Volume, Media)

struct DeskChange {
    DeskPart part = DeskPart::Windows;
};
BOOST_DESCRIBE_STRUCT(DeskChange, (), (part))

inline constexpr rpc::Method<rpc::Nothing, QList<Application>> listApplications{
    "application.list", "Gives the installed applications, by name.", rpc::phonesRead};
inline constexpr rpc::Method<ApplicationRef> launchApplication{"application.launch", "Starts an application.",
                                                               rpc::phonesSign};
inline constexpr rpc::Method<OpenParams> openPath{"file.open",
                                                  "Opens a file or a folder in its usual application."};
inline constexpr rpc::Method<rpc::Nothing, WindowList> listWindows{
    "window.list", "Gives the windows and workspaces.", rpc::phonesRead};
inline constexpr rpc::Method<WindowRef> focusWindow{"window.focus", "Focuses a window.", rpc::phonesSign};
inline constexpr rpc::Method<MoveWindowParams> moveWindow{"window.move", "Sends a window to a workspace."};
inline constexpr rpc::Method<WorkspaceRef> switchWorkspace{"window.workspace", "Changes workspace.",
                                                           rpc::phonesSign};
inline constexpr rpc::Method<rpc::Nothing, Volume> getVolume{
    "volume.get", "Gives the default output's volume.", rpc::phonesRead};
inline constexpr rpc::Method<VolumeParams, Volume> setVolume{
    "volume.set", "Sets the default output's volume.", rpc::phonesSign};
inline constexpr rpc::Method<rpc::Nothing, QList<Player>> listPlayers{
    "media.list", "Gives the media players, the preferred one first.", rpc::phonesRead};
inline constexpr rpc::Method<MediaParams> pressMedia{"media.press", "Presses one of a player's buttons.",
                                                     rpc::phonesSign};
inline constexpr rpc::Method<CaptureParams, CaptureFile> takeCapture{
    "capture.take", "Captures the focused display. With Satty, it waits for the user."};
inline constexpr rpc::Method<CaptureFile> deleteCapture{"capture.delete", "Removes one of Cere's captures."};
inline constexpr rpc::Method<rpc::Nothing, QList<MissingProgram>> missingPrograms{
    "desk.missing", "Names the desktop programs that are not installed, and what each is for."};
inline constexpr rpc::Method<WatchParams> watchDesk{
    "desk.watch", "Starts or ends `desk.changed` events. They end with the connection too.", rpc::phonesRead};

inline constexpr rpc::Event<DeskChange> deskChanged{"desk.changed", "Windows, volume or media have changed.",
                                                    rpc::phonesRead};

} // namespace cere::protocol
