"""Talk with interviewers and players."""
