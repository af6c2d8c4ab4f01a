#pragma once

#include "protocol/conversations.h"

/// Finding conversations again: folders, projects, bookmarks and search.
namespace cere::protocol {

struct Folder {
    QString id;
    QString name;
};
BOOST_DESCRIBE_STRUCT(Folder, (), (id, name))

struct SaveFolderParams {
    std::optional<Name> folder; ///< The id or name of the one to rename. Without it, one is made.
    json::Text<1, 80> name;
};
BOOST_DESCRIBE_STRUCT(SaveFolderParams, (), (folder, name))

struct FolderRef {
    Name folder; ///< Its id or name.
};
BOOST_DESCRIBE_STRUCT(FolderRef, (), (folder))

struct Bookmark {
    QString conversation;
    qint64 message = 0;
    bool bookmarked = true;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(Bookmark, (), (conversation, message, bookmarked))

struct SearchParams {
    QString text; ///< Any text. Every word of it must be in a match, and the last may be unfinished.
    std::optional<json::Int<1, 1000>> limit;
    std::optional<QString> project; ///< Only its conversations, and no temporary one.
};
BOOST_DESCRIBE_STRUCT(SearchParams, (), (text, limit, project))

/// A conversation, or one message of it.
struct Match {
    QString conversation;
    QString title;
    qint64 message = 0; ///< 0 if the title matched.
    QString excerpt;
    qint64 time = 0; ///< Milliseconds since 1970.
};
BOOST_DESCRIBE_STRUCT(Match, (), (conversation, title, message, excerpt, time))

inline constexpr rpc::Method<rpc::Nothing, QList<Folder>> listFolders{"folder.list",
                                                                      "Gives the folders, by name."};
inline constexpr rpc::Method<SaveFolderParams, Folder> saveFolder{"folder.save",
                                                                  "Makes or renames a folder."};
inline constexpr rpc::Method<FolderRef> deleteFolder{"folder.delete",
                                                     "Removes a folder and keeps its conversations."};
inline constexpr rpc::Method<rpc::Nothing, QList<QString>> listProjects{
    "conversation.projects", "Gives the projects that have conversations, the latest first."};
inline constexpr rpc::Method<Bookmark> setBookmark{"bookmark.set", "Bookmarks a message, or stops doing so."};
inline constexpr rpc::Method<rpc::Nothing, QList<Match>> listBookmarks{
    "bookmark.list", "Gives the latest thousand bookmarks, newest first."};
inline constexpr rpc::Method<SearchParams, QList<Match>> searchConversations{
    "conversation.search", "Finds titles, and then questions and replies, newest first.", rpc::phonesRead};

inline constexpr rpc::Event<QList<Folder>> foldersChanged{"folder.changed",
                                                          "A folder was made, renamed or removed."};
inline constexpr rpc::Event<Bookmark> bookmarkChanged{"bookmark.changed", "A bookmark was set or removed."};

/// By its id, or by its name as typed.
Result<Folder> folderNamed(const QList<Folder>& folders, const QString& given);

/// A conversation's heading, and one of its messages, as they stand in an exported Markdown file.
QString asMarkdown(const Conversation& conversation);
QString asMarkdown(const Message& message);

} // namespace cere::protocol
