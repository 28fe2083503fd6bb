import { useEffect, useEffectEvent } from "react";
import { useLocation, useNavigate } from "react-router";

/** Hands a form's field the file that was dropped for it on the home page, beside the data. */
export function useDroppedFile(input: string, choose: (file: File) => void): void {
  const file: File | undefined = useLocation().state?.files?.[input];
  const navigate = useNavigate();
  const take = useEffectEvent(() => {
    if (!file) return;
    choose(file);
    navigate({}, { replace: true }); // forgets the files, so that a reload does not add them again
  });
  useEffect(() => take(), []);
}
